// Makes the opening statistics from files of games.
#pragma once

#include <span>
#include <string>

#include "core/game/game_kind.h"

namespace qiguan::app {

// Returns a table in the format of core/openings/opening_table.h, and prints its size.
Result<std::string> count_openings(const GameKind& kind, std::span<const std::string> paths);

}  // namespace qiguan::app
