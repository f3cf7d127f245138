// Plays a game to its end in microseconds, by reflex: captures, escapes, vital points and shapes near the
// last move, or else anywhere but in an eye.
#pragma once

#include "core/base/random.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

inline constexpr std::size_t longest_playout = 3 * most_points;

// With the passes, so that the colours alternate.
using PlayedMoves = search::FixedList<Vertex, longest_playout>;

// Appends to `moves`.
void play_out(Board& board, Random& random, PlayedMoves& moves);

}  // namespace qiguan::go
