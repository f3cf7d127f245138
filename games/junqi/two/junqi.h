// Junqi (军棋), the army game, in its open, dark and flip modes.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::junqi {

const GameKind& kind();

}  // namespace qiguan::junqi
