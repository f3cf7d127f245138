// The `net` engine: Monte Carlo tree search guided by a neural network.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::go {

EngineKind net_engine();
// The path of a network to use in place of the built-in one.
Option net_option();
// Whether it thinks on the opponent's time.
Option ponder_option();

}  // namespace qiguan::go
