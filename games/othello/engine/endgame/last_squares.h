// Solves the last five empty squares, where tables and sorting would cost more than they save.
//
// Final margins are even, so a null window is one odd `threshold`, which the other side simply negates. Each
// `test` returns a bound on the margin, above or below the threshold.
#pragma once

#include <algorithm>

#include "games/othello/engine/kernels.h"
#include "games/othello/engine/node_counter.h"

namespace qiguan::othello {

inline constexpr int below_any_margin = -square_count - 1;

// The stability cut-off: an upper bound on the score, from the enemy's stable discs. Finding them is slow, so
// it is skipped where the threshold is too low for a cut-off to be likely.
template <class Cpu>
[[gnu::always_inline]] inline int stability_bound(const Board& board, int threshold, int empties) {
    if (threshold < 2 * empties - 4 || square_count - 2 * count(board.enemy) > threshold) return square_count;
    return square_count - 2 * count(Cpu::stable(board.after_pass()));
}

template <class Cpu>
class LastSquares {
public:
    static constexpr int most = 5;

    explicit LastSquares(NodeCounter& counter) : counter_(counter) {}

    int test(const Board& board, Bitboard moves, int threshold, int empties) {
        if (empties == most)
            return Cpu::template call<&LastSquares::test_few<most>>(this, board, moves, threshold);
        return Cpu::template call<&LastSquares::test_fewer>(this, board, threshold, empties);
    }

private:
    // Only for a search that starts this late.
    int test_fewer(const Board& board, int threshold, int empties) {
        if (empties == 0) return board.final_score();
        const Bitboard moves = Cpu::moves(board);
        if (!moves)
            return Cpu::moves(board.after_pass()) ? -Cpu::template call<&LastSquares::test_fewer>(
                                                        this, board.after_pass(), -threshold, empties)
                                                  : board.final_score();
        int best = below_any_margin;
        for (const Square square : Each{moves}) {
            counter_.count_node();
            best = std::max(
                best, -Cpu::template call<&LastSquares::test_fewer>(
                          this, board.after(square, Cpu::flips(board, square)), -threshold, empties - 1));
        }
        return best;
    }

    [[gnu::always_inline]] int test_one(Bitboard own, int threshold, Square square) {
        counter_.count_node();
        const int margin = 2 * count(own) - (square_count - 1);
        if (const int flipped = Cpu::count_last_flips(own, square)) return margin + 1 + 2 * flipped;
        const int unplayed = margin > 0 ? margin + 1 : margin - 1;
        if (unplayed < threshold) return unplayed;
        const int flipped = Cpu::count_last_flips(~own ^ bit(square), square);
        return flipped ? margin - 1 - 2 * flipped : unplayed;
    }

    // `below_any_margin` if the side to move has no move.
    [[gnu::always_inline]] int move_of_two(const Board& board, int threshold, Square first, Square second) {
        counter_.count_node();
        const Bitboard turned_first = Cpu::flips(board, first);
        const Bitboard turned_second = Cpu::flips(board, second);
        int best = below_any_margin;
        if (turned_first) best = -test_one(board.enemy ^ turned_first, -threshold, second);
        if (best < threshold && turned_second)
            best = std::max(best, -test_one(board.enemy ^ turned_second, -threshold, first));
        return best;
    }

    [[gnu::always_inline]] int test_two(const Board& board, int threshold) {
        const Square first = *Each{board.empty()};
        const Square second = *Each{board.empty() & (board.empty() - 1)};
        if (const int score = move_of_two(board, threshold, first, second); score != below_any_margin)
            return score;
        const int reply = move_of_two(board.after_pass(), -threshold, first, second);
        return reply != below_any_margin ? -reply : board.final_score();
    }

    template <int Empties>
    int test_few(const Board& board, Bitboard moves, int threshold) {
        counter_.count_node();
        if constexpr (Empties > 3)
            if (const int ceiling = stability_bound<Cpu>(board, threshold, Empties); ceiling < threshold)
                return ceiling;
        if (!moves) {
            const Bitboard replies = Cpu::moves(board.after_pass());
            if (!replies) return board.final_score();
            return -Cpu::template call<&LastSquares::test_few<Empties>>(this, board.after_pass(), replies,
                                                                        -threshold);
        }
        const Bitboard odd = odd_quadrants_of(board);
        int best = below_any_margin;
        do {
            Bitboard first = moves & odd ? moves & odd : moves;
            if constexpr (Empties > 3) first = first & corners ? first & corners : first;
            const Square square = *Each{first};
            moves ^= bit(square);
            const Board next = board.after(square, Cpu::flips(board, square));
            if constexpr (Empties == 3)
                best = std::max(best, -test_two(next, -threshold));
            else
                best = std::max(best, -Cpu::template call<&LastSquares::test_few<Empties - 1>>(
                                          this, next, Cpu::moves(next), -threshold));
        } while (best < threshold && moves);
        return best;
    }

    NodeCounter& counter_;
};

}  // namespace qiguan::othello
