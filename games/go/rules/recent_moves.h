// The last few moves, with enough to undo each. They are inputs of the network.
#pragma once

#include <array>
#include <cstdint>

#include "games/go/rules/board.h"

namespace qiguan::go {

// `ago` is 1 for the latest move. The colours alternate throughout.
class RecentMoves {
public:
    static constexpr int longest = 5;

    // Call before playing the move. A suicide, which only a record can hold, clears the list.
    void add(const Board& board, Vertex move);

    int length() const { return length_; }
    // `nowhere` beyond its length.
    Vertex move(int ago) const { return steps_[ago - 1].move; }
    // `board` is the current board.
    Diagram diagram_before(int ago, const Board& board) const;
    std::uint64_t key_before(int ago) const { return steps_[ago - 1].key; }

    // A hash of the board's size, stones and ko.
    static std::uint64_t key_of(const Board& board);

private:
    struct UndoRecord {
        Vertex move = nowhere;
        Vertex ko = nowhere;
        std::uint64_t key = 0;
        VertexSet taken;
    };

    std::array<UndoRecord, longest> steps_;
    int length_ = 0;
};

// What the side to move would capture.
VertexSet stones_captured_by(const Board& board, Vertex move);

}  // namespace qiguan::go
