#include "games/junqi/two/engine/flips.h"

#include <bit>
#include <climits>

namespace qiguan::junqi {

FlipOutcomes flip_outcomes(const Position& position, int most) {
    const int total = std::popcount(position.face_down());
    FlipOutcomes all;
    FlipOutcomes spaced;
    int passed = 0;
    int taken = 0;
    for (const Army army : both_armies)
        for (const Kind kind : all_kinds) {
            const int count = position.hidden({army, kind});
            all.add_if({{army, kind}, static_cast<float>(count) / static_cast<float>(total)}, count > 0);
            passed += count;
            const int due = (2 * passed * most + total) / (2 * total) - taken;
            spaced.add_if({{army, kind}, static_cast<float>(due) / static_cast<float>(most)}, due > 0);
            taken += due;
        }
    return static_cast<int>(all.size()) <= most ? all : spaced;
}

Square most_promising_flip(const Position& position, Bitboard among) {
    const Bitboard ours = position.movers(position.turn());
    const Bitboard theirs = position.movers(enemy_of(position.turn()));
    Square best = no_square;
    int most_promise = INT_MIN;
    for (const Square square : Squares{among}) {
        const Bitboard reach = straight_reach(square, position.occupied());
        const int promise = 3 * std::popcount(reach & ours & camps) +
                            std::popcount(reach & camps & ~position.occupied()) -
                            std::popcount(reach & ours & ~camps) - 3 * std::popcount(reach & theirs & camps);
        if (promise > most_promise) {
            best = square;
            most_promise = promise;
        }
    }
    return best;
}

}  // namespace qiguan::junqi
