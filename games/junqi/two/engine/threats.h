// Which quiet moves escape an attack, walk into one or make one. It orders the moves of open and flip mode.
#pragma once

#include "games/junqi/two/rules/position.h"

namespace qiguan::junqi {

class Threats {
public:
    explicit Threats(const Position& position) : position_(position) {
        const Army enemy = enemy_of(position.turn());
        ByKind<Bitboard> reaches{};
        ByKind<Bitboard> pieces{};
        for (const Square square : Squares{position.movers(enemy)}) {
            reaches[position.kind_at(square)] |= straight_reach(square, position.occupied()) & ~camps;
            pieces[position.kind_at(square)] |= bit(square) & ~camps;
        }
        unsafe_ = of_stronger_kinds(reaches);
        for (int kind = lieutenant; kind >= marshal; --kind) prey_[kind] = prey_[kind + 1] | pieces[kind + 1];
        // A bomb is worth about a major general.
        unsafe_[bomb] = reaches[brigadier] | reaches[colonel] | reaches[major] | reaches[captain] |
                        reaches[lieutenant] | reaches[engineer];
        for (const Kind big : {marshal, general}) {
            unsafe_[big] |= reaches[bomb];
            prey_[bomb] |= pieces[big];
        }
    }

    // From -2 to 3.
    int promise_of(Move move) const {
        const Kind kind = position_.kind_at(move.from);
        if (has(unsafe_[kind], move.to)) return -2;
        return (has(unsafe_[kind], move.from) ? 2 : 0) +
               ((straight_reach(move.to, position_.occupied()) & prey_[kind]) != 0 ? 1 : 0);
    }

private:
    const Position& position_;
    ByKind<Bitboard> unsafe_{};  // the points where one of ours would be attacked at a loss
    ByKind<Bitboard> prey_{};
};

}  // namespace qiguan::junqi
