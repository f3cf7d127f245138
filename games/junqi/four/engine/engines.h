// The computer players. Each gets one seat's copy of the game, which never holds a hidden piece.
#pragma once

#include "core/game/game_kind.h"
#include "games/junqi/four/engine/outlook.h"

namespace qiguan::junqi::four {

EngineKind strategist_engine();
// The baseline. It knows as much of the hidden pieces as the strategist, but looks no further than its own
// move.
EngineKind greedy_engine();

}  // namespace qiguan::junqi::four
