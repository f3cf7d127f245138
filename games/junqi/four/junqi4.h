// Four-player Junqi (四国军棋): two teams of two on a board in the shape of a cross.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::junqi::four {

const GameKind& kind();

}  // namespace qiguan::junqi::four
