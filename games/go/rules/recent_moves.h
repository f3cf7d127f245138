// The last few moves, with enough about each to take it back. Networks are shown them.
#pragma once

#include "games/go/rules/board.h"

namespace qiguan::go {

// Moves are counted backwards: 1 is the latest. The sides have taken turns in all of them.
class Trail {
public:
    static constexpr int longest = 5;

    // Call it before the side to move plays. After a suicide, which a record may hold, it starts afresh.
    void add(const Board& board, Vertex move);

    int length() const { return length_; }
    // `nowhere` beyond its length.
    Vertex move(int ago) const { return steps_[ago - 1].move; }
    // `board` is the one that the trail has led to.
    Diagram diagram_before(int ago, const Board& board) const;
    std::uint64_t key_before(int ago) const { return steps_[ago - 1].key; }

    // Tells boards apart by their size, stones and ko.
    static std::uint64_t key_of(const Board& board);

private:
    struct Footprint {
        Vertex move = nowhere;
        Vertex ko = nowhere;
        std::uint64_t key = 0;
        VertexSet taken;
    };

    std::array<Footprint, longest> steps_;
    int length_ = 0;
};

// What the side to move would capture.
VertexSet captives_of(const Board& board, Vertex move);

}  // namespace qiguan::go
