// One thread's midgame search and solver, whatever the evaluation and the processor.
#pragma once

#include "games/othello/engine/node_counter.h"
#include "games/othello/engine/score.h"
#include "games/othello/engine/tables.h"

namespace qiguan::othello {

// A score that is not strictly between alpha and beta is only a bound.
class Searcher {
public:
    virtual ~Searcher() = default;

    // In hundredths of a disc. Depth 0 is the evaluation.
    virtual int search(const Board& board, int depth, int alpha, int beta) = 0;
    // In discs. It is quickest when `guess` is close.
    virtual int solve(const Board& board, int alpha, int beta, int guess, Certainty certainty) = 0;
    // As far as the tables remember it.
    virtual Square best_move(const Board& board, bool solved) const = 0;
};

}  // namespace qiguan::othello
