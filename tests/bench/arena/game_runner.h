// Referees one game between two players.
#pragma once

#include <array>
#include <memory>

#include "tests/bench/arena/openings.h"
#include "tests/bench/arena/results.h"

namespace qiguan::arena {

// In the order of the config's engines.
using Players = std::array<std::unique_ptr<Player>, 2>;

// Games 2n and 2n+1 have the same opening and deal, with the seats swapped.
Result<GameResult> play_game(const ArenaConfig& config, const Players& players, const Opening& opening,
                             int index);

}  // namespace qiguan::arena
