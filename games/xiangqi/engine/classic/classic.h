// The `classic` engine: iterative alpha-beta over a written evaluation, and its ten levels.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::xiangqi {

EngineKind classic_engine();

}  // namespace qiguan::xiangqi
