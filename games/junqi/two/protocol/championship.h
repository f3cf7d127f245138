// Protocol 1.0 of the Chinese Computer Games Championship, which plays dark mode.
#pragma once

#include "core/game/engine.h"
#include "core/game/line_channel.h"

namespace qiguan::junqi {

void serve_championship(LineChannel& channel, Engine& engine, const Setup& setup, const SearchLimits& limits);

}  // namespace qiguan::junqi
