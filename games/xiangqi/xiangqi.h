// Xiangqi's entry in the catalog.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::xiangqi {

const GameKind& kind();

}  // namespace qiguan::xiangqi
