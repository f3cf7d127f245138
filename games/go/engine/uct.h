// The `uct` engine: Monte Carlo tree search with playouts, which needs no weights.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::go {

EngineKind uct_engine();
// The choice between UCB1 and UCB1-TUNED.
Option bandit_option();

}  // namespace qiguan::go
