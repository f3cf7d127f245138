// Solves 6 to 11 empty squares. Moves are ordered fastest first, by the replies that they leave, and a small
// table for each thread catches transpositions. See last_squares.h for `threshold`.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "games/othello/engine/fastest_first.h"
#include "games/othello/engine/last_squares.h"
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

    // A slot has the whole board, so its index needs only a cheap hash.
    struct Slot {
        Board board;
        std::int8_t lower;
        std::int8_t upper;
        Square move;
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
        Slot& slot = slot_of(board);
        if (const int ceiling = stability_bound<Cpu>(board, threshold, empties); ceiling < threshold)
            return ceiling;
        if (!moves)
            return Cpu::moves(board.after_pass()) ? -test(board.after_pass(), -threshold, empties)
                                                  : board.final_score();

        Slot known{board, -square_count, square_count, Square::none};
        if (slot.board == board) {
            if (slot.lower > threshold) return slot.lower;
            if (slot.upper < threshold) return slot.upper;
            known = slot;
        }
        int best = below_any_margin;
        for (FastestFirst<Cpu> list(board, moves, known.move); !list.empty();) {
            const auto move = list.take();
            best = std::max(best, -test(move.result, move.replies, -threshold, empties - 1));
            if (best < threshold) continue;
            known.move = move.square;
            break;
        }
        (best > threshold ? known.lower : known.upper) = static_cast<std::int8_t>(best);
        slot = known;
        return best;
    }

    NodeCounter& counter_;
    LastSquares<Cpu> last_;
    search::ZeroedArray<Slot> slots_{std::size_t{1} << slot_bits};
};

}  // namespace qiguan::othello
