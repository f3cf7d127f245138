// XQF and DhtmlXQ both give a position as the places of the 32 pieces, in one fixed order.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "core/base/result.h"
#include "games/xiangqi/rules/names.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// Red's pieces, and then Black's.
inline constexpr std::array army_order{chariot,  horse,   elephant, advisor, general, advisor,
                                       elephant, horse,   chariot,  cannon,  cannon,  soldier,
                                       soldier,  soldier, soldier,  soldier};

// Nothing for a piece that is not on the board.
using PieceSquares = std::array<std::optional<Square>, 2 * army_order.size()>;

constexpr Chessman piece_in_slot(std::size_t index) {
    return {army_order[index % army_order.size()], index < army_order.size() ? red : black};
}

inline Result<Position> board_of(const PieceSquares& places) {
    Position board;
    for (std::size_t index = 0; index < places.size(); ++index) {
        const std::optional<Square> square = places[index];
        if (!square) continue;
        if (board.at(*square))
            return fail("The starting position has two pieces on {0}.", square_name(*square));
        board.put(*square, piece_in_slot(index));
    }
    return board;
}

inline PieceSquares squares_of(const Position& position) {
    PieceSquares places;
    Bitboard unplaced = position.pieces();
    for (std::size_t index = 0; index < places.size(); ++index) {
        const auto [role, side] = piece_in_slot(index);
        if (const Bitboard left = unplaced & position.pieces(side, role); left != 0) {
            places[index] = lowest(left);
            unplaced ^= bit(lowest(left));
        }
    }
    return places;
}

}  // namespace qiguan::xiangqi
