// One thread's midgame search and solver, with the evaluation and the instruction set hidden.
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
    // Whether another thread is in that very search.
    virtual bool is_busy(const Board& board, int depth, int alpha, int beta) const = 0;
    // In discs. It is fastest when `guess` is close.
    virtual int solve(const Board& board, int alpha, int beta, int guess, Selectivity selectivity) = 0;
    // From the transposition tables; `Square::none` if they have no entry.
    virtual Square best_move(const Board& board, bool solved) const = 0;
};

}  // namespace qiguan::othello
