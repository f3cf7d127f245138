// Measures a difference in Go ranks: after every game, its winner gives one more handicap stone or takes one
// fewer. A handicap here is the first engine's to give, and is negative when it takes stones.
#pragma once

#include <string>
#include <vector>

#include "tests/bench/arena/game_runner.h"

namespace qiguan::arena {

// The handicap of each game so far, and last that of the next.
std::vector<int> handicaps_of(int first_handicap, const std::vector<GameResult>& games);
// The mean of those that results have decided, in ranks. The first stone is worth only half of one.
double rank_difference(const std::vector<int>& handicaps);

Result<GameResult> play_at_handicap(ArenaConfig config, const Players& players, int handicap, int index);
std::string staircase_summary(int first_handicap, const std::vector<GameResult>& games);

}  // namespace qiguan::arena
