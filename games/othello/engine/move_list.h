// The moves of a node, yielded best first.
#pragma once

#include <algorithm>
#include <climits>
#include <utility>

#include "games/othello/rules/board.h"
#include "search/fixed_list.h"

namespace qiguan::othello {

// The board after a move. Unlike a Board it has no default value, so a list of them is free to create.
struct Child {
    Bitboard own;
    Bitboard enemy;

    Board board() const { return {own, enemy}; }
};

template <class Move>
class MoveList {
public:
    // The highest `order` goes first. All moves are added before any is taken.
    void add(const Move& move, int order) {
        const int key = order * square_count + static_cast<int>(moves_.size());
        moves_.push_back(move);
        // Most nodes need only their first move, so that one is found on the way.
        others_.add_if(std::min(key, first_), first_ != no_key);
        first_ = std::max(key, first_);
    }

    // Null when none is left.
    Move* next() {
        if (empty()) return nullptr;
        taken_ = first_ != no_key ? std::exchange(first_, no_key) : search::take_highest(others_);
        return &moves_[taken_ & (square_count - 1)];
    }

    // Returns the move that was taken last to the list, at another place.
    void put_back(int order) { others_.push_back(order * square_count + (taken_ & (square_count - 1))); }

    bool empty() const { return first_ == no_key && others_.empty(); }

private:
    static constexpr int no_key = INT_MIN;

    search::FixedList<Move, square_count> moves_;
    // A key is a move's order, with its index in the low bits.
    int first_ = no_key;
    search::FixedList<int, square_count> others_;
    int taken_ = no_key;
};

}  // namespace qiguan::othello
