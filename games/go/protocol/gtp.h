// Go's commands of the Go Text Protocol, version 2.
#pragma once

#include "core/game/engine.h"
#include "core/game/line_channel.h"

namespace qiguan::go {

void serve_gtp(LineChannel& channel, Engine& engine, const Setup& setup, const SearchLimits& limits);

}  // namespace qiguan::go
