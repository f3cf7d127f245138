// Quick answers about liberties, ladders and eye shapes, for playouts and priors.
#pragma once

#include <algorithm>

#include "games/go/rules/board.h"

namespace qiguan::go {

// Up to a few different points. More are dropped, which only narrows a choice.
template <std::size_t Capacity>
class FewPoints : public search::FixedList<Vertex, Capacity> {
public:
    void add(Vertex vertex) {
        for (const Vertex known : *this)
            if (known == vertex) return;
        if (this->size() < Capacity) this->push_back(vertex);
    }
};

using Candidates = FewPoints<16>;
using Liberties = FewPoints<3>;

// Up to three liberties that a stone would have on an empty point. Of those that a capture would open, only
// the ones beside it are seen.
Liberties liberties_after(const Board& board, Vertex move, Stone colour);

// Whether the side to move would be left in atari without taking anything.
bool is_self_atari(const Board& board, Vertex move);
// Whether the chain that the move makes would leave, once taken, room for only one eye.
bool makes_dead_shape(const Board& board, Vertex move);
// The point that decides between one eye and two, if `inside` lies in a small space that only the side
// which has just moved surrounds; or `nowhere`.
Vertex vital_point(const Board& board, Vertex inside);

// Adds the legal moves that take a neighbour of one of the mover's chains.
void add_counter_captures(const Board& board, Vertex chain, Candidates& moves);
// Whether putting a chain with two liberties in atari at `move` takes it in a ladder.
bool starts_ladder(const Board& board, Vertex move, Vertex prey);
// Whether one of the mover's chains in atari gets away by extending.
bool outruns_ladder(const Board& board, Vertex prey);

}  // namespace qiguan::go
