// The numbers of the search's `Tuning`, as SPSA sees them.
#pragma once

#include <span>
#include <vector>

#include "games/xiangqi/engine/neural/tuning.h"
#include "train/spsa.h"

namespace qiguan::xiangqi::train {

std::vector<qiguan::train::TunedNumber> numbers_of(const Tuning& tuning);
// The values are in the order of `numbers_of`.
Tuning tuning_of(std::span<const int> values);

}  // namespace qiguan::xiangqi::train
