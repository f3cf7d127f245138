// Go's reasons: captures and ladders are read on the board, and the life of a group and the size of an area
// come from the engine's ownership maps.
#pragma once

#include "core/game/coach.h"

namespace qiguan::go {

Coach coach();

}  // namespace qiguan::go
