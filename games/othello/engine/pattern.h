// `pattern`: the search over a network that has learnt shapes from its own games.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::othello {

EngineKind pattern_engine();

}  // namespace qiguan::othello
