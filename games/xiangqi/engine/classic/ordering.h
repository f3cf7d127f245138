// Move ordering for the classic engine.
#pragma once

#include <array>
#include <cstddef>

#include "games/xiangqi/engine/move_history.h"
#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {

// The history heuristic and the killer moves.
class QuietHistory {
public:
    int score_of(const Position& position, Move move, int ply) const;
    // `best` caused a cut-off after the quiet moves in `tried` had not.
    void record_cutoff(const Position& position, Move best, const MoveList& tried, int depth, int ply);

private:
    PerColor<ByRoleAndTarget<HistoryScore>> history_;
    std::array<std::array<Move, 2>, deepest_ply> killers_{};
};

// Yields the table's move, good captures, killers, quiet moves by history, and then losing captures.
class MovePicker {
public:
    MovePicker(const Position& position, Bitboard targets, Move first, const QuietHistory& history, int ply);

    // `Move{}` when none is left.
    Move next();
    // Whether the last move yielded is a capture that loses material.
    bool loses_material() const;

private:
    MoveList moves_;
    std::array<int, most_moves> scores_;
    std::size_t yielded_ = 0;
};

}  // namespace qiguan::xiangqi
