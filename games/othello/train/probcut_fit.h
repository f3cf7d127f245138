// Measures how far shallow searches stray from deep ones, which is what ProbCut needs to know.
#pragma once

#include "core/base/random.h"
#include "games/othello/engine/searcher.h"

namespace qiguan::othello {

// Searches so many positions from self-play at each of several stages, and prints the root of each mean
// squared difference.
void print_errors(Searcher& searcher, int positions, Random& random);

}  // namespace qiguan::othello
