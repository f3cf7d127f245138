// The engine that asks a neural network: tree search over its opinions.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::go {

EngineKind net_engine();
// The file of the network.
Option net_option();

}  // namespace qiguan::go
