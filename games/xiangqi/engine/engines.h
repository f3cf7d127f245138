// Xiangqi's engines, each with its ten levels.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::xiangqi {

// A selective search with an NNUE evaluation.
EngineKind neural_engine();
// Alpha-beta with a hand-written evaluation.
EngineKind classic_engine();

}  // namespace qiguan::xiangqi
