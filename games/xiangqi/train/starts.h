// Where training games start: mostly in masters' games, and otherwise in positions that masters never reach.
#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/base/result.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi::train {

class Starts {
public:
    // Takes the games of a record file that begin with the usual position.
    Result<void> add_games(const std::string& path);

    // A position in which the game is not over.
    Position draw(Random& random) const;

private:
    std::vector<std::vector<Move>> games_;
};

}  // namespace qiguan::xiangqi::train
