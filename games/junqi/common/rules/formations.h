// Ready-made layouts: a dozen named ones, and generators of sensible random ones.
#pragma once

#include <vector>

#include "core/game/game_kind.h"
#include "games/junqi/common/rules/layout.h"

namespace qiguan::junqi {

std::vector<NamedLayout> named_layouts();
// The draft with which a player's set-up begins.
Layout starting_layout();

// Mines near the flag, a cheap piece in the other headquarters, and the strong pieces free to come out.
Layout random_layout(Random& random);

// The relative weight with which a sensible player starts this piece on this point. About 1, and never 0.
float placement_weight(Unit unit, Square square);

}  // namespace qiguan::junqi
