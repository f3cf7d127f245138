// The moves of a node with the boards that they lead to, handed out most promising first.
#pragma once

#include <algorithm>

#include "games/othello/board.h"

namespace qiguan::othello {

class MoveList {
public:
    // No default values, so that making a list costs nothing.
    struct Move {
        Bitboard own;
        Bitboard enemy;
        int promise;
        Square square;

        Board result() const { return {own, enemy}; }
    };

    MoveList(const Board& board, Bitboard squares) {
        for (const Square square : Each{squares}) {
            const Board next = board.after(square);
            moves_[size_++] = {next.own, next.enemy, 0, square};
        }
    }

    Move* begin() { return moves_.data(); }
    Move* end() { return moves_.data() + size_; }

    // Null when none is left. Sorting as it goes is cheaper, as most nodes need only their first move.
    const Move* next() {
        if (taken_ == size_) return nullptr;
        Move* first = begin() + taken_++;
        std::swap(*first, *std::ranges::max_element(first, end(), {}, &Move::promise));
        return first;
    }

private:
    std::array<Move, square_count> moves_;
    int size_ = 0;
    int taken_ = 0;
};

}  // namespace qiguan::othello
