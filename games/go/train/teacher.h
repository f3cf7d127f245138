// Generates training samples. The teacher network plays on by its policy from an empty board or a recorded
// position, so that each evaluation gives both a label and the next move.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "games/go/network/network.h"
#include "games/go/train/game_corpus.h"

namespace qiguan::go::train {

// At least `count` packed samples.
std::vector<std::string> label_positions(const Network& teacher, const GameCorpus& corpus, std::size_t count,
                                         Random random);

}  // namespace qiguan::go::train
