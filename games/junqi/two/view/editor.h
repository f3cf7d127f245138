// The position editor's palette, and the conversion of its scene to position text.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::junqi {

PositionEditor position_editor();

}  // namespace qiguan::junqi
