// What each piece is likely to be, going by all that one copy of the game knows.
#pragma once

#include "games/junqi/common/engine/prior.h"
#include "games/junqi/four/rules/state.h"

namespace qiguan::junqi::four {

using Beliefs = ByPiece<Belief>;

// A piece that the copy sees has a probability of 1.
Beliefs beliefs_of(const State& state);

}  // namespace qiguan::junqi::four
