// The engine that needs no training: tree search over playouts.
#pragma once

#include "core/game/game_kind.h"
#include "games/go/engine/ownership.h"

namespace qiguan::go {

EngineKind uct_engine();
// The choice between UCB1 and UCB1-TUNED.
Option bandit_option();

// Plays a finished board out many times. The same board gives the same answer.
Ownership survey_by_playouts(Board board, const std::stop_token& stop);

}  // namespace qiguan::go
