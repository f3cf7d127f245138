// The positions that the network learns from. The built-in one plays on by its policy, from an empty board or
// a recorded position. fit.py has the teacher label what comes of it.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "games/go/network/evaluator.h"
#include "games/go/train/game_corpus.h"

namespace qiguan::go::train {

// The positions of one random game or part of a game, and beside each, one that another move would have
// given. There may be none.
std::vector<Features> play_episode(Evaluator& player, const GameCorpus& corpus, Random& random);

// Collects positions into chunks of one board size, as samples.py reads them: a byte for the size, and then
// each position's globals and planes as they lie in memory.
class Chunker {
public:
    static constexpr int positions_per_chunk = 256;

    // Returns the chunks that these positions fill.
    std::string add(const std::vector<Features>& positions);

private:
    std::array<std::string, largest_size + 1> unfinished_;
};

}  // namespace qiguan::go::train
