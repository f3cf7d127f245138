// How many eyes an enclosed space is worth at the end of a game.
#pragma once

#include "games/go/counting/grid.h"

namespace qiguan::go {

inline constexpr int eyes_to_live = 2;

// Returns 0, 1 or 2, by shape; an unsettled shape counts in the owner's favour. `space` is a connected set of
// empty points and dead stones. `false_points` are the false eye points, which must eventually be filled.
int eyes_in(const FinalBoard& board, Color owner, const VertexSet& space, const VertexSet& false_points);

}  // namespace qiguan::go
