// What is kept of each game, and the file from which a stopped match resumes.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "tests/bench/arena/player.h"

namespace qiguan::arena {

// What one engine used in a game.
struct Usage {
    Seconds cpu{};
    Seconds wall{};
    int searches = 0;
};

// The first engine has the first seat in the even games, counted from 0.
struct GameResult {
    double points = 0;  // the first engine's: 1, 0.5 or 0
    std::string reason;
    std::array<Usage, 2> usage;
    Setup setup;
    std::vector<std::string> actions;
};

// The games so far, without their moves. Makes the file if there is none, and drops a half-written line.
Result<std::vector<GameResult>> resume_results(const ArenaConfig& config);
Result<void> append_result(const ArenaConfig& config, int index, const GameResult& game);

}  // namespace qiguan::arena
