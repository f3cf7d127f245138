// The `uct` engine: Monte Carlo tree search with playouts, which needs no weights.
#pragma once

#include <stop_token>

#include "core/game/game_kind.h"
#include "games/go/engine/ownership.h"

namespace qiguan::go {

EngineKind uct_engine();
// The choice between UCB1 and UCB1-TUNED.
Option bandit_option();

// Averages many playouts from a finished board. The result is deterministic.
Ownership playout_ownership(Board board, const std::stop_token& stop);

}  // namespace qiguan::go
