// Solves 6 to 11 empty squares. Moves are ordered fastest first, and a small table for each thread catches
// transpositions. See last_squares.h for `threshold`.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "games/othello/engine/endgame/fastest_first.h"
#include "games/othello/engine/endgame/last_squares.h"
#include "games/othello/engine/move_list.h"
#include "search/zeroed_array.h"

namespace qiguan::othello {

template <class Cpu>
class LateEndgame {
public:
    explicit LateEndgame(NodeCounter& counter) : counter_(counter), last_(counter) {}

    int test(const Board& board, int threshold, int empties) {
        return test(board, Cpu::moves(board), threshold, empties);
    }

private:
    static constexpr int slot_bits = 14;
    static constexpr int remembered_from = 7;  // empty squares

    // A slot has the whole board, so its index needs only a cheap hash.
    struct Slot {
        Board board;
        std::int8_t lower;
        std::int8_t upper;
    };

    struct Move : Child {
        Bitboard replies;
    };

    Slot& slot_of(const Board& board) {
        return slots_[(board.own * 0x9e3779b97f4a7c15 + std::rotl(board.enemy, 32) * 0xbf58476d1ce4e5b9) >>
                      (64 - slot_bits)];
    }

    int test(const Board& board, Bitboard moves, int threshold, int empties) {
        if (empties <= LastSquares<Cpu>::most) return last_.test(board, moves, threshold, empties);
        return Cpu::template call<&LateEndgame::test_ordered>(this, board, moves, threshold, empties);
    }

    int test_ordered(const Board& board, Bitboard moves, int threshold, int empties) {
        counter_.count_node();
        if (const int ceiling = stability_bound<Cpu>(board, threshold, empties); ceiling < threshold)
            return ceiling;
        if (!moves)
            return Cpu::moves(board.after_pass()) ? -test(board.after_pass(), -threshold, empties)
                                                  : board.final_score();
        Slot* const slot = empties >= remembered_from ? &slot_of(board) : nullptr;
        if (slot != nullptr && slot->board == board) {
            if (slot->lower > threshold) return slot->lower;
            if (slot->upper < threshold) return slot->upper;
        }
        const int best = test_moves(board, moves, threshold, empties);
        if (slot != nullptr)
            *slot = {board, static_cast<std::int8_t>(best > threshold ? best : -square_count),
                     static_cast<std::int8_t>(best > threshold ? square_count : best)};
        return best;
    }

    int test_moves(const Board& board, Bitboard moves, int threshold, int empties) {
        const Bitboard odd_quadrants = odd_quadrants_of(board);
        MoveList<Move> list;
        for (const Square square : Each{moves}) {
            const Bitboard flipped = Cpu::flips(board, square);
            const Board next = board.after(square, flipped);
            const Bitboard replies = Cpu::moves(next);
            if (empties > remembered_from) __builtin_prefetch(&slot_of(next));
            list.add({{next.own, next.enemy}, replies},
                     fastest_first_order(square, flipped, next, replies, odd_quadrants));
        }
        int best = below_any_margin;
        while (const Move* move = best < threshold ? list.next() : nullptr)
            best = std::max(best, -test(move->board(), move->replies, -threshold, empties - 1));
        return best;
    }

    NodeCounter& counter_;
    LastSquares<Cpu> last_;
    search::ZeroedArray<Slot> slots_{std::size_t{1} << slot_bits};
};

}  // namespace qiguan::othello
