// What two armies are worth against each other, in points. A lieutenant starts at about 5, and the marshal at
// about 60.
//
// A soldier has no fixed value: it is worth more, the fewer enemies are left that can beat it.
#pragma once

#include "games/junqi/common/rules/army.h"

namespace qiguan::junqi {

// How many pieces of each kind still count. In a dark game the enemy's are expectations.
using PieceCounts = ByArmy<ByKind<float>>;
using Values = ByArmy<ByKind<float>>;

// The army's material lead. Even trades increase it, so the side that is ahead simplifies.
float material_lead(const PieceCounts& counts, Army army);

// How much each army would lose by losing one piece of each kind.
Values marginal_values(const PieceCounts& counts);

}  // namespace qiguan::junqi
