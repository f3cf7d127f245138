// The geometry of a rectangular board, for work on whole sets of points.
#pragma once

#include <vector>

#include "games/go/rules/vertex_set.h"

namespace qiguan::go {

class Grid {
public:
    // Up to 19 points wide it numbers them as `vertex_at` does. A wider one must be lower.
    Grid(int width, int height);

    Vertex at(int x, int y) const { return static_cast<Vertex>((y + 1) * stride_ + x + 1); }
    const VertexSet& points() const { return points_; }

    // The points from which a step lands in the set.
    VertexSet behind(const VertexSet& set, Step step) const {
        return set.shifted(-step.y * stride_ - step.x);
    }
    // The points that have a neighbour in the set.
    VertexSet beside(const VertexSet& set) const;
    VertexSet beside(Vertex vertex) const { return beside(VertexSet(vertex)); }
    // The seeds, and all that can be reached from them by steps within `open`.
    VertexSet flood(VertexSet seeds, const VertexSet& open) const;
    // The connected parts of a set.
    std::vector<VertexSet> parts(VertexSet set) const;

private:
    int stride_;
    VertexSet points_;
};

// The stones at the end of a game, with the players' word on which are dead.
struct FinalBoard {
    Grid grid;
    PerColor<VertexSet> stones;
    VertexSet dead;

    VertexSet living(Color side) const { return stones[side] - dead; }
    VertexSet vacant() const { return grid.points() - stones.first - stones.second; }
    // A side's living stones, and the points from which a path leads to them past no living enemy.
    VertexSet reach(Color side) const {
        return grid.flood(living(side), grid.points() - living(other(side)));
    }
};

}  // namespace qiguan::go
