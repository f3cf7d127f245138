// Move ordering for the late endgame: fastest first, by the replies that a move leaves. With AVX-512 each
// lane of a vector plays a move of its own, so that eight are weighed at once and without a branch.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "games/othello/engine/last_squares.h"

namespace qiguan::othello {

template <class Cpu>
class FastestFirst {
public:
    static constexpr int most_moves = 16;

    struct Move {
        Board result;
        Bitboard replies;
        Square square;
    };

    // `first` goes before all others, unless it is `Square::none`.
    [[gnu::always_inline]] FastestFirst(const Board& board, Bitboard moves, Square first)
        : left_(count(moves)) {
        const Favoured favoured{first == Square::none ? 0 : bit(first), odd_quadrants_of(board)};
        if constexpr (requires { typename Cpu::Batch; }) {
            for (int index = 0; index < left_; index += batch_size) add_batch(board, moves, favoured, index);
        } else {
            for (int index = 0; const Square square : Each{moves}) {
                const Board next = board.after(square, Cpu::flips(board, square));
                own_[index] = next.own;
                enemy_[index] = next.enemy;
                replies_[index] = Cpu::moves(next);
                const Bitboard order = order_of(bit(square), next.own, next.enemy, replies_[index], favoured);
                keys_[index] = static_cast<std::uint16_t>(order * most_moves + index);
                ++index;
            }
        }
        empty_ = board.empty();
    }

    bool empty() const { return left_ == 0; }

    [[gnu::always_inline]] Move take() {
        --left_;
        const int index = Cpu::take_least(keys_) % most_moves;
        const Board result{own_[index], enemy_[index]};
        return {result, replies_[index], *Each{result.enemy & empty_}};
    }

private:
    static constexpr int batch_size = 8;

    struct Favoured {
        Bitboard first;
        Bitboard odd_quadrants;
    };

    template <class Bits>
    [[gnu::always_inline]] static Bits count_of(const Bits& squares) {
        Bits counts;
        if constexpr (std::is_same_v<Bits, Bitboard>)
            counts = count(squares);
        else
            Cpu::count_each(counts, squares);
        return counts;
    }

    // The least goes first. `Bits` is a Bitboard, or a vector of them.
    template <class Bits>
    [[gnu::always_inline]] static Bits order_of(const Bits& played, const Bits& own, const Bits& enemy,
                                                const Bits& replies, const Favoured& favoured) {
        constexpr Bitboard reply_cost = 20;
        constexpr Bitboard corner_reply_cost = 16;
        constexpr Bitboard frontier_cost = 3;
        constexpr Bitboard no_corner_cost = 8;
        constexpr Bitboard even_quadrant_cost = 6;
        const Bits none{};
        const Bits cost = 1 + reply_cost * count_of(replies) +
                          corner_reply_cost * count_of(replies & corners) +
                          frontier_cost * count_of(around(enemy) & ~(own | enemy)) +
                          ((played & corners) != 0 ? none : none + no_corner_cost) +
                          ((played & favoured.odd_quadrants) != 0 ? none : none + even_quadrant_cost);
        return played == favoured.first ? none : cost;
    }

    // Takes the lowest eight from `moves`.
    [[gnu::always_inline]] void add_batch(const Board& board, Bitboard& moves, const Favoured& favoured,
                                          int index) {
        using Batch = typename Cpu::Batch;
        Batch played;
        Cpu::take_squares(played, moves);
        const Bitboard inner = board.enemy & ~(file_a | file_h);
        const Batch flipped =
            flipped_along<1>(played, board.own, inner) | flipped_along<7>(played, board.own, inner) |
            flipped_along<8>(played, board.own, board.enemy) | flipped_along<9>(played, board.own, inner);
        const Batch own = board.enemy ^ flipped;
        const Batch enemy = board.own | flipped | played;
        const Batch replies = legal_moves(own, enemy);
        const Batch order = order_of(played, own, enemy, replies, favoured);
        const Batch keys =
            played != 0 ? order * most_moves + index + Batch{0, 1, 2, 3, 4, 5, 6, 7} : ~Batch{};
        const auto narrow =
            __builtin_convertvector(keys, search::VectorOf<std::uint16_t, 2 * batch_size>::Type);
        std::memcpy(&own_[index], &own, sizeof own);
        std::memcpy(&enemy_[index], &enemy, sizeof enemy);
        std::memcpy(&replies_[index], &replies, sizeof replies);
        std::memcpy(&keys_[index], &narrow, sizeof narrow);
    }

    template <int Step, class Batch>
    [[gnu::always_inline]] static Batch flipped_along(const Batch& played, Bitboard own, Bitboard passable) {
        const auto [up, down] = detail::runs_from<Step>(played, Batch{} + passable);
        return ((up << Step & own) != 0 ? up : 0) | ((down >> Step & own) != 0 ? down : 0);
    }

    // By move. Only the keys need a value, which puts the unused ones last.
    alignas(64) std::array<Bitboard, most_moves> own_;
    std::array<Bitboard, most_moves> enemy_;
    std::array<Bitboard, most_moves> replies_;
    SortKeys keys_ = no_sort_keys;  // each an order, with the move's index in its low bits
    Bitboard empty_;
    int left_;
};

}  // namespace qiguan::othello
