// `classic`: alpha-beta over a blend of the four simple ideas, and a perfect ending.
#pragma once

#include "core/game_kind.h"

namespace qiguan::othello {

EngineKind classic_engine();

}  // namespace qiguan::othello
