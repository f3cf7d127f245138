// Go, for the catalog.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::go {

const GameKind& kind();

}  // namespace qiguan::go
