// Heuristic priors for the playout engine, expressed as virtual wins and losses.
#pragma once

#include "games/go/engine/tree.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

// Adds the pass and every legal move that does not fill an eye.
void add_priors(const Board& board, Priors& priors);
// For a move that is in the tree only so that a review can score it.
Prior hopeless_prior(Vertex move);

}  // namespace qiguan::go
