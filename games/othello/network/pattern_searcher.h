// The search over the network's evaluation.
#pragma once

#include <memory>

#include "games/othello/engine/searcher.h"
#include "search/cpu.h"

namespace qiguan::othello {

struct Network;

std::unique_ptr<Searcher> pattern_searcher(const Network& network, search::Simd simd, Tables& tables,
                                           Effort& effort);

}  // namespace qiguan::othello
