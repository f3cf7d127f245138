// The legal moves of a position.
#pragma once

#include <cstddef>
#include <cstdint>

#include "games/xiangqi/rules/position.h"
#include "search/fixed_list.h"

namespace qiguan::xiangqi {

// An upper bound: a full army with every piece at its most mobile has 117 moves.
inline constexpr std::size_t most_moves = 128;
using MoveList = search::FixedList<Move, most_moves>;

// Only a move from or to one of these points can expose that side's general or make a cannon screen against
// it, so other moves need no test for check.
Bitboard check_sensitive_points(const Position& position, Color side);

// The pseudo-legal destinations of the piece on a point.
Bitboard destinations(const Position& position, Square from);
bool is_legal(const Position& position, Move move);

// The legal moves that end on one of these points.
MoveList legal_moves(const Position& position, Bitboard targets = whole_board);
// The same, for a caller that already knows the pieces that give check.
MoveList legal_moves(const Position& position, Bitboard targets, Bitboard checkers);

// The number of move sequences of this length.
std::uint64_t perft(Position& position, int depth);

}  // namespace qiguan::xiangqi
