// The moves of a node, with the boards that they lead to, yielded best first.
#pragma once

#include <cstdint>

#include "games/othello/rules/board.h"
#include "search/abdada.h"
#include "search/fixed_list.h"

namespace qiguan::othello {

class MoveList {
public:
    // No default values, so that a list is free to create.
    struct Move {
        Bitboard own;
        Bitboard enemy;
        std::int16_t static_eval;  // the evaluation of the result, where the search needs it
        Square square;

        Board result() const { return {own, enemy}; }
    };

    void add(Square square, const Board& result, int order, int static_eval = 0) {
        sort_keys_.push_back(order * square_count + static_cast<int>(moves_.size()));
        moves_.push_back({result.own, result.enemy, static_cast<std::int16_t>(static_eval), square});
    }

    // Null when none is left.
    const Move* next() {
        return sort_keys_.empty() ? nullptr : &moves_[search::take_highest(sort_keys_) & (square_count - 1)];
    }

    // Tries moves until one cuts off. With `claims`, threads split the moves by ABDADA. With `share_first`,
    // they all search the first move together, since it most often makes the others unnecessary.
    template <class CutsOff>
    void try_each(search::AbdadaTable* claims, bool share_first, const CutsOff& cuts_off) {
        search::FixedList<const Move*, square_count> deferred;
        for (; const Move* move = next(); share_first = false) {
            auto claim = claims && !share_first ? search::MoveClaim(*claims, move->result().key())
                                                : search::MoveClaim();
            if (claim.busy()) {
                deferred.push_back(move);
                continue;
            }
            claim.take();
            const bool done = cuts_off(*move);
            claim.release();
            if (done) return;
        }
        for (const Move* move : deferred)
            if (cuts_off(*move)) return;
    }

private:
    search::FixedList<Move, square_count> moves_;
    search::FixedList<int, square_count>
        sort_keys_;  // each an ordering score, with the move's index in its low bits
};

}  // namespace qiguan::othello
