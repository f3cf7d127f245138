// The one list of games.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan {

const Catalog& catalog();

}  // namespace qiguan
