// What a hidden piece is likely to be, going by how people set up and attack.
#pragma once

#include "games/junqi/common/rules/army.h"

namespace qiguan::junqi {

// The probability that a piece is of each kind.
using Belief = ByKind<float>;

// The chance that a player attacks an unknown piece with one of this kind.
float attack_probability(Kind kind);
// The relative weight of one kind. `home` is where the piece started, or no_square if that is not known.
float prior_weight(Unit unit, Square home, bool has_attacked);

}  // namespace qiguan::junqi
