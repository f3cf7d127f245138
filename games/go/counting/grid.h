// The geometry of a rectangular board, for work on whole sets of points.
#pragma once

#include <vector>

#include "games/go/rules/vertex_set.h"

namespace qiguan::go {

class Grid {
public:
    // Up to a width of 19, points are numbered as by `vertex_at`. A wider grid must have fewer rows to fit.
    Grid(int width, int height);

    Vertex at(int x, int y) const { return static_cast<Vertex>((y + 1) * stride_ + x + 1); }
    const VertexSet& points() const { return points_; }

    // The points from which a step lands in the set.
    VertexSet behind(const VertexSet& set, Step step) const {
        return set.shifted(-step.y * stride_ - step.x);
    }
    // The points that have a neighbour in the set.
    VertexSet adjacent(const VertexSet& set) const;
    VertexSet adjacent(Vertex vertex) const { return adjacent(VertexSet(vertex)); }
    // The seeds, and all that can be reached from them by steps within `open`.
    VertexSet flood_fill(VertexSet seeds, const VertexSet& open) const;
    // The connected components of a set.
    std::vector<VertexSet> components(VertexSet set) const;

private:
    int stride_;
    VertexSet points_;
};

// The stones at the end of a game, and which of them are marked dead.
struct FinalBoard {
    Grid grid;
    PerColor<VertexSet> stones;
    VertexSet dead;

    VertexSet living(Color side) const { return stones[side] - dead; }
    VertexSet vacant() const { return grid.points() - stones.first - stones.second; }
    // A side's living stones, and every point connected to them without crossing a living enemy stone.
    VertexSet reach(Color side) const {
        return grid.flood_fill(living(side), grid.points() - living(other(side)));
    }
};

}  // namespace qiguan::go
