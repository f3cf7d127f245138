// Finds the engines that a game knows by name on this machine. Nothing is run.
#pragma once

#include <vector>

#include "core/engines/outside_config.h"

namespace qiguan {

// Those on the PATH or in /usr/games. One that needs a network is listed once for each that lies beside it.
std::vector<OutsideEngineConfig> installed_engines(const GameKind& kind);

}  // namespace qiguan
