// Measures the error of shallow searches against deep ones, to which ProbCut's margins are fitted.
#pragma once

#include "core/base/random.h"
#include "games/othello/engine/searcher.h"

namespace qiguan::othello {

// Searches `positions` self-play positions in each of several phases, and prints the root-mean-square
// differences.
void print_errors(Searcher& searcher, int positions, Random& random);

}  // namespace qiguan::othello
