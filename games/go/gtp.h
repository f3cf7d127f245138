// Go's commands of the Go Text Protocol, version 2.
#pragma once

#include "core/engine.h"
#include "core/line_channel.h"

namespace qiguan::go {

void serve_gtp(LineChannel& channel, Engine& engine, const Setup& setup, const Budget& budget);

}  // namespace qiguan::go
