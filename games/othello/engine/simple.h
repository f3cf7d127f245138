// Four opponents to learn from. Each has one idea, and plays the move that serves it best.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::othello {

std::vector<EngineKind> simple_engines();

}  // namespace qiguan::othello
