// Heavy playouts: captures, escapes, vital points and 3x3 patterns near the last move, or else a random move
// that does not fill an eye.
#pragma once

#include <cstddef>

#include "core/base/random.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

inline constexpr std::size_t longest_playout = 3 * most_points;

// Includes passes, so that the colours alternate.
using PlayedMoves = search::FixedList<Vertex, longest_playout>;

// Appends to `moves`.
void play_out(Board& board, Random& random, PlayedMoves& moves);

}  // namespace qiguan::go
