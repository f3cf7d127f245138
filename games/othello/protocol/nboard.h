// The engine's side of the NBoard protocol, version 2.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::othello {

// Speaks NBoard if the first command is `nboard`, as that protocol requires, and else GTP.
void serve_protocol(LineChannel& channel, Engine& engine, const Setup& setup, const SearchLimits& limits);

}  // namespace qiguan::othello
