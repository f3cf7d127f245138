// What two armies are worth against each other, in points. A lieutenant starts at about 5, and the marshal at
// about 60.
//
// A soldier has no fixed value: it is worth more, the fewer enemies are left that can beat it.
#pragma once

#include "games/junqi/rules/position.h"

namespace qiguan::junqi {

// The engine plays for a win, and takes a draw only when it is further behind than this. An analysis has no
// contempt, or it would blame every move of a drawn ending.
inline constexpr float playing_contempt = 40;

// How many pieces of each kind still count. In a dark game the enemy's are expectations.
using PieceCounts = ByArmy<ByKind<float>>;
using Values = ByArmy<ByKind<float>>;

// The weight of a piece on this point: 0 if it is stuck in a headquarters, and little for a mine that does
// not guard its flag. `flag_chance` is the chance that the flag stands next to it.
float piece_weight(Kind kind, Square square, float flag_chance);

// For a position with no unknown piece. Face-down pieces count.
PieceCounts piece_counts(const Position& position);

// The army's material lead. Even trades increase it, so the side that is ahead simplifies.
float material_lead(const PieceCounts& counts, Army army);

// How much each army would lose by losing one piece of each kind.
Values marginal_values(const PieceCounts& counts);

}  // namespace qiguan::junqi
