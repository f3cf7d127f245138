// Outside Xiangqi engines, over UCI or UCCI.
#pragma once

#include <vector>

#include "core/game/engine_protocol.h"

namespace qiguan::xiangqi {

std::vector<EngineProtocol> engine_protocols();

}  // namespace qiguan::xiangqi
