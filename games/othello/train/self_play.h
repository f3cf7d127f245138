// Games that a searcher plays against itself, as labelled positions for an evaluation to learn from.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "games/othello/engine/searcher.h"

namespace qiguan::othello {

struct Sample {
    Board board;   // the side to move has a move
    float margin;  // in discs
};

struct SelfPlay {
    int depth = 4;
    int solved_from = 12;  // empty squares

    // Adds the positions of one game. The last are labelled exactly, and the others with a blend of their own
    // search and those that follow.
    void play(Searcher& searcher, Random& random, std::vector<Sample>& samples) const;
};

}  // namespace qiguan::othello
