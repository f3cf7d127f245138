// Finds the problem around a stone: its group, and the points on which the group's life is decided.
#pragma once

#include <optional>

#include "games/go/rules/board.h"

namespace qiguan::go {

struct Enclosure {
    Stone owner = Stone::black;
    VertexSet group;
    VertexSet area;     // the group, its eye space and the edge of that, and enemy stones that may be caught
    VertexSet friends;  // the owner's stones outside, to which the group may connect
};

// Nothing for a group that is out in the open. `margin` widens the area by so many points.
std::optional<Enclosure> enclosure_of(const Board& board, Vertex stone, int margin = 0);

VertexSet points_of(const Board& board, Stone colour);
// The points next to any of these. They may lie on the border.
VertexSet next_to(const VertexSet& points);
// These points and those a king's move from them, as far as they lie within the others.
VertexSet king_steps(const VertexSet& points, const VertexSet& within);
// The seeds, and all that they reach through the other points.
VertexSet flooded(VertexSet seeds, const VertexSet& within);

}  // namespace qiguan::go
