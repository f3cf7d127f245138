// How much of each army still counts as material.
#pragma once

#include "games/junqi/common/engine/material.h"
#include "games/junqi/two/rules/position.h"

namespace qiguan::junqi {

// The engine plays for a win, and takes a draw only when it is further behind than this. An analysis has no
// contempt, or it would blame every move of a drawn ending.
inline constexpr float playing_contempt = 40;

// The weight of a piece on this point: 0 if it is stuck in a headquarters, and little for a mine that does
// not guard its flag. `flag_chance` is the chance that the flag stands next to it.
float piece_weight(Kind kind, Square square, float flag_chance);

// For a position with no unknown piece. Face-down pieces count.
PieceCounts piece_counts(const Position& position);

}  // namespace qiguan::junqi
