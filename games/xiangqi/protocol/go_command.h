// Parses the `go` command of UCCI and UCI.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game/color.h"
#include "core/game/engine.h"

namespace qiguan::xiangqi {

struct GoCommand {
    SearchLimits limits;
    bool endless = false;  // the answer waits for `stop`
    bool ponders = false;  // or for `ponderhit`, from which on the limits of time hold
    std::vector<std::string> only_moves;
};

// `defaults` applies where the command sets no limit. `time_unit` is that of UCCI's `time` and `increment`.
Result<GoCommand> read_go(std::string_view arguments, Color turn, const SearchLimits& defaults,
                          Milliseconds time_unit);

}  // namespace qiguan::xiangqi
