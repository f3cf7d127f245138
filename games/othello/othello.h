// Othello, as the rest of the program knows it.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::othello {

const GameKind& kind();

}  // namespace qiguan::othello
