// Which moves to try first. Alpha-beta is only as fast as this guess is good.
#pragma once

#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {

// What the search has learnt about quiet moves: the history heuristic, and the latest refutations.
class MoveMemory {
public:
    int merit(const Position& position, Move move, int ply) const;
    // `best` caused a cut-off after the quiet moves in `tried` had not.
    void reward(const Position& position, Move best, const MoveList& tried, int depth, int ply);

private:
    void adjust(const Position& position, Move move, int bonus);

    PerColor<PerRole<std::array<int, square_count>>> history_;
    std::array<std::array<Move, 2>, deepest_ply> killers_{};
};

// Hands out moves, the most promising first: the hash table's, captures that do not lose, refutations,
// quiet moves by their history, and losing captures.
class MovePicker {
public:
    MovePicker(const Position& position, Bitboard targets, Move first, const MoveMemory& memory, int ply);

    // No move once they have run out.
    Move next();
    // Whether the move last handed out is a capture that loses material.
    bool loses_material() const;

private:
    MoveList moves_;
    std::array<int, most_moves> merits_;
    std::size_t handed_out_ = 0;
};

}  // namespace qiguan::xiangqi
