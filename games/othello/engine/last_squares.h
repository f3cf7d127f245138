// The last few squares of a solved ending, where tables and sorting would cost more than they save.
//
// Final margins are even. Each function asks whether the margin is above an odd `bar`, which is then the
// same question for both sides, and returns a bound that proves the answer.
#pragma once

#include "games/othello/engine/kernels.h"
#include "games/othello/engine/node_counter.h"

namespace qiguan::othello {

inline constexpr int below_any_margin = -square_count - 1;

// Whoever moves first in a quarter with an odd number of empty squares tends to move last there too.
inline Bitboard odd_quarters_of(const Board& board) {
    Bitboard odd = board.empty();
    odd ^= odd >> 1;
    odd ^= odd >> 2;
    odd ^= odd >> 8;
    odd ^= odd >> 16;
    return (odd & 0x0000001100000011) * quarter_of(square_at(0, 0));
}

// The most that the side to move can score, since the enemy keeps its stable discs. Finding them is slow,
// so it is not tried where the bar is too low for them to matter.
template <class Cpu>
int stability_ceiling(const Board& board, int bar, int empties) {
    if (bar < 2 * empties - 4 || square_count - 2 * count(board.enemy) > bar) return square_count;
    return square_count - 2 * count(Cpu::stable(board.after_pass()));
}

template <class Cpu>
class LastSquares {
public:
    static constexpr int most = 5;

    explicit LastSquares(Effort& effort) : effort_(effort) {}

    int test(const Board& board, int bar, int empties) {
        if (empties == most) return Cpu::template call<&LastSquares::test_few<most>>(this, board, bar);
        return Cpu::template call<&LastSquares::test_fewer>(this, board, bar, empties);
    }

private:
    // Only for a search that starts this late.
    int test_fewer(const Board& board, int bar, int empties) {
        if (empties == 0) return board.final_score();
        const Bitboard moves = Cpu::moves(board);
        if (!moves)
            return Cpu::moves(board.after_pass()) ? -test(board.after_pass(), -bar, empties)
                                                  : board.final_score();
        int best = below_any_margin;
        for (const Square square : Each{moves}) {
            effort_.count_node();
            best =
                std::max(best, -test(board.after(square, Cpu::turned_by(board, square)), -bar, empties - 1));
        }
        return best;
    }

    int test_one(Bitboard own, int bar, Square square) {
        effort_.count_node();
        const int margin = 2 * count(own) - (square_count - 1);
        if (const int turned = Cpu::turned_by_last(own, square)) return margin + 1 + 2 * turned;
        const int unplayed = margin > 0 ? margin + 1 : margin - 1;
        if (unplayed < bar) return unplayed;
        const int turned = Cpu::turned_by_last(~own ^ bit(square), square);
        return turned ? margin - 1 - 2 * turned : unplayed;
    }

    // `below_any_margin` if the side to move has no move.
    int move_of_two(const Board& board, int bar, Square first, Square second) {
        effort_.count_node();
        const Bitboard turned_first = Cpu::turned_by(board, first);
        const Bitboard turned_second = Cpu::turned_by(board, second);
        int best = below_any_margin;
        if (turned_first) best = -test_one(board.enemy ^ turned_first, -bar, second);
        if (best < bar && turned_second)
            best = std::max(best, -test_one(board.enemy ^ turned_second, -bar, first));
        return best;
    }

    int test_two(const Board& board, int bar) {
        const Square first = *Each{board.empty()};
        const Square second = *Each{board.empty() & (board.empty() - 1)};
        if (const int score = move_of_two(board, bar, first, second); score != below_any_margin) return score;
        const int reply = move_of_two(board.after_pass(), -bar, first, second);
        return reply != below_any_margin ? -reply : board.final_score();
    }

    template <int Empties>
    int test_few(const Board& board, int bar) {
        effort_.count_node();
        if constexpr (Empties > 3)
            if (const int ceiling = stability_ceiling<Cpu>(board, bar, Empties); ceiling < bar)
                return ceiling;
        Bitboard moves = Cpu::moves(board);
        if (!moves) {
            if (!Cpu::moves(board.after_pass())) return board.final_score();
            return -Cpu::template call<&LastSquares::test_few<Empties>>(this, board.after_pass(), -bar);
        }
        const Bitboard odd = odd_quarters_of(board);
        int best = below_any_margin;
        do {
            Bitboard first = moves & odd ? moves & odd : moves;
            if constexpr (Empties > 3) first = first & corners ? first & corners : first;
            const Square square = *Each{first};
            moves ^= bit(square);
            const Board next = board.after(square, Cpu::turned_by(board, square));
            if constexpr (Empties == 3)
                best = std::max(best, -test_two(next, -bar));
            else
                best = std::max(best,
                                -Cpu::template call<&LastSquares::test_few<Empties - 1>>(this, next, -bar));
        } while (best < bar && moves);
        return best;
    }

    Effort& effort_;
};

}  // namespace qiguan::othello
