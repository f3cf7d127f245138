// The pieces that the position editor offers, and the way back from its scene to a position.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::junqi {

PositionEditor position_editor();

}  // namespace qiguan::junqi
