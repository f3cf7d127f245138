// Outside Go engines, over GTP with the analysis commands of KataGo and Leela Zero.
#pragma once

#include <vector>

#include "core/game/engine_protocol.h"

namespace qiguan::go {

std::vector<EngineProtocol> engine_protocols();

}  // namespace qiguan::go
