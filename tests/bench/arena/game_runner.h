// Referees one game between two players.
#pragma once

#include <memory>
#include <vector>

#include "tests/bench/arena/openings.h"
#include "tests/bench/arena/results.h"

namespace qiguan::arena {

// In the order of the config's engines.
// One for each seat. The two engines take turns, so allies have a player each of the same engine.
using Players = std::vector<std::unique_ptr<Player>>;

Result<Players> make_players(const ArenaConfig& config);

// Games 2n and 2n+1 have the same opening and deal, with the seats swapped.
Result<GameResult> play_game(const ArenaConfig& config, const Players& players, const Opening& opening,
                             int index);

}  // namespace qiguan::arena
