// The moves of a node with the boards that they lead to, tried most promising first.
#pragma once

#include <algorithm>

#include "games/othello/engine/tables.h"

namespace qiguan::othello {

class MoveList {
public:
    // No default values, so that making a list costs nothing.
    struct Move {
        Bitboard own;
        Bitboard enemy;
        std::int16_t standing;  // the evaluation of the result, where the search needs it
        Square square;

        Board result() const { return {own, enemy}; }
    };

    void add(Square square, const Board& result, int promise, int standing = 0) {
        moves_[size_] = {result.own, result.enemy, static_cast<std::int16_t>(standing), square};
        ranks_[size_] = promise * square_count + size_;
        ++size_;
    }

    // Null when none is left. Sorting as it goes is cheaper, as most nodes need only their first move.
    const Move* next() {
        if (taken_ == size_) return nullptr;
        int best = ranks_[taken_++];
        for (int index = taken_; index < size_; ++index) {
            const int other = ranks_[index];
            ranks_[index] = std::min(best, other);
            best = std::max(best, other);
        }
        return &moves_[best & (square_count - 1)];
    }

    // Tries moves until one settles the node. With `claims`, threads divide the moves: one that another
    // thread has taken is put off, and by then the table has its score. With `first`, all of them join in the
    // first move, which most often makes the others needless.
    template <class Settles>
    void try_each(Claims* claims, bool first, const Settles& settles) {
        std::array<const Move*, square_count> put_off;
        int waiting = 0;
        for (int resumed = 0;; first = false) {
            const Move* move = next();
            const bool fresh = move != nullptr;
            if (!fresh && resumed == waiting) return;
            if (!fresh) move = put_off[resumed++];
            const bool claiming = claims && fresh && !first;
            const std::uint64_t key = claiming ? move->result().key() : 0;
            if (claiming && claims->taken(key)) {
                put_off[waiting++] = move;
                continue;
            }
            if (claiming) claims->take(key);
            const bool settled = settles(*move);
            if (claiming) claims->release(key);
            if (settled) return;
        }
    }

private:
    std::array<Move, square_count> moves_;
    std::array<int, square_count> ranks_;  // a promise, with the move's index in its low bits
    int size_ = 0;
    int taken_ = 0;
};

}  // namespace qiguan::othello
