#include "games/go/counting/grid.h"

#include <algorithm>
#include <cassert>

namespace qiguan::go {

Grid::Grid(int width, int height) : stride_(std::max(stride, width + 1)) {
    assert(at(width, height) < vertex_count);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) points_.insert(at(x, y));
}

VertexSet Grid::adjacent(const VertexSet& set) const {
    return (set.shifted(1) | set.shifted(-1) | set.shifted(stride_) | set.shifted(-stride_)) & points_;
}

VertexSet Grid::flood_fill(VertexSet seeds, const VertexSet& open) const {
    for (VertexSet front = seeds; !front.empty(); seeds |= front) front = (adjacent(front) & open) - seeds;
    return seeds;
}

std::vector<VertexSet> Grid::components(VertexSet set) const {
    std::vector<VertexSet> found;
    for (; !set.empty(); set -= found.back()) found.push_back(flood_fill(VertexSet(set.front()), set));
    return found;
}

}  // namespace qiguan::go
