#include "games/junqi/two/engine/piece_counts.h"

namespace qiguan::junqi {
namespace {

constexpr float idle_mine_share = 0.25F;

}  // namespace

float piece_weight(Kind kind, Square square, float flag_chance) {
    if (kind == mine) return idle_mine_share + (1 - idle_mine_share) * flag_chance;
    return has(headquarters, square) ? 0 : 1;
}

PieceCounts piece_counts(const Position& position) {
    PieceCounts counts{};
    for (const Army army : both_armies) {
        for (const Kind kind : all_kinds)
            counts[army][kind] = static_cast<float>(position.alive({army, kind}));
        Bitboard guarded = 0;
        for (const Square square : Squares{position.pieces(army) & headquarters}) {
            if (is_mobile(position.kind_at(square))) --counts[army][position.kind_at(square)];
            if (position.kind_at(square) == flag) guarded = adjacency[square].neighbours;
        }
        // In flip mode every mine guards the flag.
        if (position.rules().mode == Mode::flip) continue;
        for (const Square square : Squares{position.pieces(army) & ~position.movers(army) & ~guarded})
            if (position.kind_at(square) == mine) counts[army][mine] -= 1 - idle_mine_share;
    }
    return counts;
}

}  // namespace qiguan::junqi
