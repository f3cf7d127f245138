// Where the games of a match start.
#pragma once

#include <string>
#include <vector>

#include "tests/bench/arena/config.h"

namespace qiguan::arena {

struct Opening {
    std::string position;
    std::vector<std::string> moves;
};

// The config's openings in its seed's order, or just its start. Each line of the file is moves or a
// position, up to a tab; a heading and lines that begin with # are skipped.
Result<std::vector<Opening>> read_openings(const ArenaConfig& config);

}  // namespace qiguan::arena
