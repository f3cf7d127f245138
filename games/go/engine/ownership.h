// The expected final owner of each point, averaged over playouts or network evaluations.
#pragma once

#include <span>
#include <vector>

#include "games/go/rules/board.h"

namespace qiguan::go {

class Ownership {
public:
    // Adds a finished playout, and returns Black's lead on it by area, without komi.
    int add(const Board& board);
    // Adds an estimate, row by row, in which 1 means owned by the side to move.
    void add(const Board& board, std::span<const float> cells);

    // From 1, always Black's, to -1, always White's.
    float at(Vertex vertex) const { return boards_ > 0 ? sums_[vertex] / static_cast<float>(boards_) : 0; }
    // Row by row, in the order of Scene::cells.
    std::vector<float> by_cell(int size) const;
    // The stones of the chains that are more often lost than kept.
    VertexSet dead_stones(const Board& board) const;

private:
    PerVertex<float> sums_{};
    int boards_ = 0;
};

}  // namespace qiguan::go
