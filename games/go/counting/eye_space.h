// How many eyes an enclosed space is worth at the end of a game.
#pragma once

#include "games/go/counting/grid.h"

namespace qiguan::go {

inline constexpr int eyes_to_live = 2;

// 0, 1 or 2. It judges by shape, and gives an unsettled one to its owner. `space` is connected and holds
// empty points and dead stones; `false_points` are those that their owners will have to fill.
int eyes_in(const FinalBoard& board, Color owner, const VertexSet& space, const VertexSet& false_points);

}  // namespace qiguan::go
