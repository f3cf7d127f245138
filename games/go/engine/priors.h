// A first opinion of each move, as games won and lost that were never played.
#pragma once

#include "games/go/engine/tree.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

// Adds the pass and every move that the board allows, but for those that fill an eye.
void add_priors(const Board& board, Priors& priors);
// For a move that is searched only because somebody asks about it.
Prior hopeless_prior(Vertex move);

}  // namespace qiguan::go
