// The engine that needs no training: tree search over playouts.
#pragma once

#include "core/game_kind.h"

namespace qiguan::go {

EngineKind uct_engine();
// The choice between UCB1 and UCB1-TUNED.
Option bandit_option();

}  // namespace qiguan::go
