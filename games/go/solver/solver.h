// Solves a problem from its position alone: finds what is at stake, and the move that wins it.
// docs/dev/puzzles.md has the method.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "core/game/engine.h"
#include "games/go/solver/goal.h"

namespace qiguan::go {

struct Solution {
    Vertex move = pass;
    std::optional<Goal> goal;  // that the move is proven to reach; without one it is the network's choice
};

// Of the limits it keeps to `move_time`, on one thread.
Result<Solution> solve_problem(const Board& board, const SearchLimits& limits, const std::stop_token& stop);

// The largest goal that a move reaches, this one or else any, and that a pass does not. Nothing if none is
// proven within the context's limits.
std::optional<Goal> find_goal(const Board& board, std::optional<Vertex> move, ProofContext& context);

}  // namespace qiguan::go
