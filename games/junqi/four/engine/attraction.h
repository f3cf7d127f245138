// Piece-square tables for the seat to move, computed afresh for each root position.
//
// The worth of every target is propagated back along the roads and railways, by value iteration. So a piece
// is drawn to a flag, a victim or an intruder far beyond the search's horizon.
#pragma once

#include "games/junqi/four/engine/outlook.h"

namespace qiguan::junqi::four {

// What it is worth to have a piece of each kind on each square.
using Attraction = BySquare<ByKind<float>>;

Attraction attraction_of(const Outlook& outlook);

// What an attack is worth besides the pieces that fall in it.
float attack_bonus(const Outlook& outlook, const Fighter& defender);

}  // namespace qiguan::junqi::four
