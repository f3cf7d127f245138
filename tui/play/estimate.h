// An engine's opinion of who is ahead, in words and on the board.
#pragma once

#include <vector>

#include "core/game/engine.h"

namespace qiguan::tui {

// "Red is a little ahead"
Message describe_score(const Score& score, const Message& own_side, const Message& other_side);
// The same, but in points where the game has territory. The analysis must have a line.
Message describe_lead(const Analysis& analysis, const Message& own_side, const Message& other_side);
// Marks the points and dead stones that are fairly sure to be one side's.
void show_ownership(Scene& scene, const std::vector<float>& ownership);

}  // namespace qiguan::tui
