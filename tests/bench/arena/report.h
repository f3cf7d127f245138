// What the arena prints.
#pragma once

#include <string>
#include <vector>

#include "tests/bench/arena/results.h"
#include "tests/bench/arena/statistics.h"

namespace qiguan::arena {

Estimate estimate_of_games(const std::vector<GameResult>& games);

// One line on the latest game and the standing.
std::string progress_line(const ArenaConfig& config, const std::vector<GameResult>& games);
std::string summary(const ArenaConfig& config, const std::vector<GameResult>& games);

}  // namespace qiguan::arena
