// What two armies are worth against each other, in points. A lieutenant starts at about 5, and the marshal at
// about 60.
//
// A soldier has no fixed value: it is worth more, the fewer enemies are left that can beat it.
#pragma once

#include "games/junqi/rules/position.h"

namespace qiguan::junqi {

// The engine plays for a win, and takes a draw only when it is further behind than this.
inline constexpr float contempt = 40;

// How many pieces of each kind still count. In a dark game the enemy's are expectations.
using Forces = ByArmy<ByKind<float>>;
using Values = ByArmy<ByKind<float>>;

// How much a piece on this point counts: nothing if it is stuck in a headquarters, and a mine little
// unless it guards its flag. `flag_chance` is the chance that the flag stands next to it.
float share_of(Kind kind, Square square, float flag_chance);

// For a position with no unknown piece. Face-down pieces count.
Forces forces_of(const Position& position);

// The army's lead. It grows when the leader trades, so a won game is simplified.
float material_lead(const Forces& forces, Army army);

// What each army would lose with one piece of each kind.
Values marginal_values(const Forces& forces);

}  // namespace qiguan::junqi
