// Plays a game to its end in microseconds, by reflex: captures, escapes, vital points and shapes near the
// last move, or else anywhere but in an eye.
#pragma once

#include <vector>

#include "core/random.h"
#include "games/go/board.h"

namespace qiguan::go {

inline constexpr std::size_t longest_playout = 3 * most_points;

// With the passes, so that the colours alternate.
using PlayedMoves = search::FixedList<Vertex, longest_playout>;

// Appends to `moves`.
void play_out(Board& board, Random& random, PlayedMoves& moves);

// Who held each point at the end of some playouts.
class Ownership {
public:
    // Takes a board that has been played out, and returns Black's lead on it by area, without komi.
    int add(const Board& board);
    // From 1, always Black's, to -1, always White's.
    float at(Vertex vertex) const {
        return boards_ > 0 ? static_cast<float>(sums_[vertex]) / static_cast<float>(boards_) : 0;
    }
    // Row by row, as a scene has its cells.
    std::vector<float> by_cell(int size) const;
    // The stones of the chains that are more often lost than kept.
    VertexSet dead_stones(const Board& board) const;

private:
    PerVertex<int> sums_{};
    int boards_ = 0;
};

}  // namespace qiguan::go
