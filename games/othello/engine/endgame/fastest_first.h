// Move ordering for the late endgame, where an evaluation would cost more than it saves: fastest first, by
// the replies that a move leaves, and then by a few signs that it is good.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "games/othello/rules/board.h"

namespace qiguan::othello {

// The discs that run along an edge from a corner, counted once for each edge. They are stable, and much
// quicker to find than all stable discs.
inline int anchored_discs(Bitboard discs) {
    static constexpr auto in_edge = [] {
        std::array<std::uint8_t, 256> table{};
        for (std::uint8_t edge = 0; std::uint8_t & anchored : table) {
            anchored = std::countr_one(edge) + std::countl_one(edge);
            ++edge;
        }
        table.back() = board_side + 2;  // nothing can come between these
        return table;
    }();
    const auto file = [&](int column) { return (discs >> column & file_a) * 0x0102040810204080 >> 56; };
    return in_edge[discs & 0xff] + in_edge[discs >> 56] + in_edge[file(0)] + in_edge[file(board_side - 1)];
}

// Higher goes first. `next` is the board after the move on `square`, which turned `flipped`.
inline int fastest_first_order(Square square, Bitboard flipped, const Board& next, Bitboard replies,
                               Bitboard odd_quadrants) {
    static constexpr auto neighbours = [] {
        std::array<Bitboard, square_count> table{};
        for (const Square centre : Each{~Bitboard{0}}) table[index_of(centre)] = around(bit(centre));
        return table;
    }();
    constexpr int reply_cost = 40;
    constexpr int corner_reply_cost = 24;
    constexpr int adjacent_corner_reply_cost = 20;
    constexpr int adjacent_empty_cost = 5;
    constexpr int flip_cost = 2;
    constexpr int anchored_gain = 5;
    constexpr int parity_gain = 16;
    const Bitboard adjacent = neighbours[index_of(square)];
    return anchored_gain * anchored_discs(next.enemy) + (bit(square) & odd_quadrants ? parity_gain : 0) -
           reply_cost * count(replies) - corner_reply_cost * count(replies & corners) -
           adjacent_corner_reply_cost * count(adjacent & replies & corners) -
           adjacent_empty_cost * count(adjacent & next.empty()) - flip_cost * count(flipped);
}

}  // namespace qiguan::othello
