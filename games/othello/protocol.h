// The Othello engine over GTP 2.
#pragma once

#include "core/game_kind.h"

namespace qiguan::othello {

// A controller may send forced passes or leave them out.
void serve_gtp(LineChannel& channel, Engine& engine, const Setup& setup, const Budget& budget);

}  // namespace qiguan::othello
