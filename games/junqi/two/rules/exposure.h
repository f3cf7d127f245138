// What the pieces of a dark game have given away, by moving and by fighting. Both seats know this.
#pragma once

#include <cstdint>

#include "games/junqi/two/rules/position.h"

namespace qiguan::junqi {

// Roughly what the enemy makes of a piece. Only the enemy knows what a winner has beaten, so the winner's own
// rank stands in for that.
enum class Look : std::uint8_t {
    unmoved,
    moved,
    engineer,
    mine,
    small_winner,
    middling_winner,
    big_winner,
    small_veteran,  // a veteran has won more than once
    middling_veteran,
    big_veteran,
};

inline constexpr int look_count = 10;

constexpr bool is_unseen(Look look) {
    return look <= Look::moved;
}

class Exposure {
public:
    void advance(const Position& before, Move move, Battle battle);

    Look look(Kind kind, Square square) const;
    // The points where the last two moves ended.
    Bitboard arrivals() const { return last_arrival_ | arrival_before_; }

private:
    Bitboard moved_ = 0;
    Bitboard turned_ = 0;  // round a corner, as only an engineer can
    Bitboard winners_ = 0;
    Bitboard veterans_ = 0;
    Bitboard last_arrival_ = 0;
    Bitboard arrival_before_ = 0;
};

}  // namespace qiguan::junqi
