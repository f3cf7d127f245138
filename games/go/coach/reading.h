// What can be read off a Go board without an engine: ladders, cuts, and where a point lies.
#pragma once

#include <vector>

#include "core/base/message.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

// The moves by which the side to move chases that chain from atari to atari and takes it. Empty if the chain
// escapes, or falls too soon for the chase to be a ladder.
std::vector<Vertex> ladder_against(Board board, Vertex stone);

// The two chains of `colour` that an enemy stone on `point` would cut apart: they touch it on adjacent sides,
// and the point across from it is the enemy's already. Empty if there are none.
VertexSet stones_cut_at(const Board& board, Vertex point, Stone colour);

// "in the upper left", "on the right side"
Message region_name(Vertex point, int size);
// In king's moves.
int distance(Vertex one, Vertex another);

}  // namespace qiguan::go
