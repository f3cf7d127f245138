// The legal moves of a position.
#pragma once

#include "games/xiangqi/rules/position.h"
#include "search/fixed_list.h"

namespace qiguan::xiangqi {

// A full army, each piece as free as it can be, has 117 moves.
inline constexpr std::size_t most_moves = 128;
using MoveList = search::FixedList<Move, most_moves>;

// Only a move that leaves or enters one of these points can open a line or make a screen against that
// side's general, so no other needs a test.
Bitboard delicate_points(const Position& position, Color side);

// Where the piece on a point may go, if its own general's safety is left aside.
Bitboard destinations(const Position& position, Square from);
bool is_legal(const Position& position, Move move);

// The legal moves that end on one of these points.
MoveList legal_moves(const Position& position, Bitboard targets = whole_board);
// The same, for a caller that already knows the pieces that give check.
MoveList legal_moves(const Position& position, Bitboard targets, Bitboard checkers);

// The number of move sequences of this length.
std::uint64_t perft(Position& position, int depth);

}  // namespace qiguan::xiangqi
