// Who is likely to hold each point in the end: the mean of many playouts, or of many opinions of a network.
#pragma once

#include <vector>

#include "games/go/rules/board.h"

namespace qiguan::go {

class Ownership {
public:
    // Takes a board that has been played out, and returns Black's lead on it by area, without komi.
    int add(const Board& board);
    // Takes an estimate, row by row, in which 1 is the side to move's.
    void add(const Board& board, std::span<const float> cells);

    // From 1, always Black's, to -1, always White's.
    float at(Vertex vertex) const { return boards_ > 0 ? sums_[vertex] / static_cast<float>(boards_) : 0; }
    // Row by row, as a scene has its cells.
    std::vector<float> by_cell(int size) const;
    // The stones of the chains that are more often lost than kept.
    VertexSet dead_stones(const Board& board) const;

private:
    PerVertex<float> sums_{};
    int boards_ = 0;
};

}  // namespace qiguan::go
