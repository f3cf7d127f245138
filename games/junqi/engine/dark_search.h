// The search of dark mode: one tree over all samples of the enemy's army at once.
//
// Searching each sample by itself would let both sides see through the backs of the pieces. Here every
// battle is a chance node, weighted by the share of samples that give each outcome, and what follows
// knows only that outcome. The enemy attacks blindly too, and more readily with a strong piece.
#pragma once

#include "games/junqi/engine/root_moves.h"

namespace qiguan::junqi {

Ranking search_dark(const Task& task);

}  // namespace qiguan::junqi
