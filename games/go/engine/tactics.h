// Fast, approximate tests of liberties, ladders and nakade, for playouts and priors.
#pragma once

#include <cstddef>

#include "games/go/rules/board.h"

namespace qiguan::go {

// A small set of points. Any beyond its capacity are dropped, which only narrows a choice.
template <std::size_t Capacity>
class SmallPointSet : public search::FixedList<Vertex, Capacity> {
public:
    void add(Vertex vertex) {
        for (const Vertex known : *this)
            if (known == vertex) return;
        if (this->size() < Capacity) this->push_back(vertex);
    }
};

using Candidates = SmallPointSet<16>;
using Liberties = SmallPointSet<3>;

// Up to three of the liberties that a stone would have after `move`. Liberties gained by a capture count only
// if adjacent to it.
Liberties liberties_after(const Board& board, Vertex move, Stone colour);

// Whether the side to move would be left in atari without taking anything.
bool is_self_atari(const Board& board, Vertex move);
// Whether the chain formed by `move` is a nakade: capturing it leaves room for only one eye.
bool makes_nakade(const Board& board, Vertex move);
// If `inside` is in a small space enclosed by the side that just moved, the point that decides between one
// eye and two. Otherwise `nowhere`.
Vertex vital_point(const Board& board, Vertex inside);

// Adds the legal moves that capture a neighbour of `chain`, which belongs to the side to move.
void add_counter_captures(const Board& board, Vertex chain, Candidates& moves);
// Whether putting a chain with two liberties in atari at `move` takes it in a ladder.
bool starts_ladder(const Board& board, Vertex move, Vertex target);
// Whether one of the mover's chains in atari gets away by extending.
bool outruns_ladder(const Board& board, Vertex target);

}  // namespace qiguan::go
