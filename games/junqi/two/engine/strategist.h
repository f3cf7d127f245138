// The default engine: the search that suits the mode, at one of ten levels.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::junqi {

EngineKind strategist_engine();

}  // namespace qiguan::junqi
