// The legal moves of a position.
#pragma once

#include "games/xiangqi/position.h"
#include "search/fixed_list.h"

namespace qiguan::xiangqi {

// A full army, each piece as free as it can be, has 117 moves.
inline constexpr std::size_t most_moves = 128;
using MoveList = search::FixedList<Move, most_moves>;

// Where the piece on a point may go, if its own general's safety is left aside.
Bitboard destinations(const Position& position, Square from);
bool is_legal(const Position& position, Move move);

// The legal moves that end on one of these points.
MoveList legal_moves(const Position& position, Bitboard targets = whole_board);

// The number of move sequences of this length.
std::uint64_t perft(Position& position, int depth);

}  // namespace qiguan::xiangqi
