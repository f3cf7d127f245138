// The Othello engine over GTP 2.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::othello {

// A controller may send forced passes or leave them out.
void serve_gtp(LineChannel& channel, Engine& engine, const Setup& setup, const SearchLimits& limits);

}  // namespace qiguan::othello
