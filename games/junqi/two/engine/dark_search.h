// The search of dark mode: one expectimax tree over all samples of the enemy army at once.
//
// Searching each sample separately would let both sides see the hidden pieces (strategy fusion). Here every
// battle is a chance node, weighted by the share of samples that give each outcome, and the subtree knows
// only that outcome. The enemy is modelled as attacking blindly too, and more often with a strong piece.
#pragma once

#include "games/junqi/two/engine/root_moves.h"

namespace qiguan::junqi {

RootMoves search_dark(const SearchRequest& request);

}  // namespace qiguan::junqi
