// `qiguan solve`: the first move of each problem in an SGF file.
#pragma once

#include <string_view>

#include "core/game/game_kind.h"

namespace qiguan::go {

// Writes "index move goal" for each, from its starting position alone. The goal is "unproven" where the move
// is the network's choice. A problem that cannot be read is passed, and the first such is the error.
Result<void> solve_problems(std::string_view text, const SearchLimits& limits, LineChannel& output);

}  // namespace qiguan::go
