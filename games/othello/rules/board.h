// The board as two bitboards, from the side to move's point of view. Everything here is fast enough for hot
// loops.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace qiguan::othello {

// A set of squares: bit 0 is a1, bit 7 is h1 and bit 63 is h8.
using Bitboard = std::uint64_t;

enum class Square : std::uint8_t { none = 64 };

inline constexpr int board_side = 8;
inline constexpr int square_count = 64;
inline constexpr Bitboard file_a = 0x0101010101010101;
inline constexpr Bitboard file_h = file_a << 7;
inline constexpr Bitboard corners = 0x8100000000000081;

constexpr int index_of(Square square) {
    return static_cast<int>(square);
}
constexpr Square square_at(int column, int row) {
    return static_cast<Square>(row * board_side + column);
}
constexpr int column_of(Square square) {
    return index_of(square) % board_side;
}
constexpr int row_of(Square square) {
    return index_of(square) / board_side;
}
constexpr Bitboard bit(Square square) {
    return Bitboard{1} << index_of(square);
}

// Spelt out because std::popcount is a library call on baseline x86-64. Compilers know this idiom, and
// use the instruction where there is one.
constexpr int count(Bitboard squares) {
    squares -= (squares >> 1) & 0x5555555555555555;
    squares = (squares & 0x3333333333333333) + ((squares >> 2) & 0x3333333333333333);
    return static_cast<int>((((squares + (squares >> 4)) & 0x0f0f0f0f0f0f0f0f) * file_a) >> 56);
}

// The squares of a set, for a range-based loop.
struct Each {
    Bitboard squares = 0;

    constexpr Each begin() const { return *this; }
    static constexpr Each end() { return {}; }
    constexpr Square operator*() const { return static_cast<Square>(std::countr_zero(squares)); }
    constexpr void operator++() { squares &= squares - 1; }
    constexpr bool operator==(const Each&) const = default;
};

// The squares, and all that touch one of them.
[[gnu::always_inline]] constexpr Bitboard around(Bitboard squares) {
    squares |= (squares & ~file_h) << 1 | (squares & ~file_a) >> 1;
    return squares | squares << board_side | squares >> board_side;
}

// The quadrant that a square lies in.
constexpr Bitboard quadrant_of(Square square) {
    return Bitboard{0x0f0f0f0f} << (index_of(square) & index_of(square_at(4, 4)));
}

namespace detail {

// The rays from a square to the edge, along each of the four lines: towards higher bits and towards lower.
struct alignas(64) Rays {
    std::array<Bitboard, 4> up;
    std::array<Bitboard, 4> down;
};
extern const std::array<Rays, square_count> rays;

// The four whole lines through a square, and how many squares of each come before it.
struct Crossing {
    std::array<Bitboard, 4> line;
    std::array<std::uint8_t, 4> place;
};
extern const std::array<Crossing, square_count> crossings;

// The number of discs flipped by a move that fills a line, by its index on the line and the mover's discs as
// a byte.
extern const std::array<std::array<std::uint8_t, 256>, board_side> flips_in_full_line;

// The squares just past the runs of `passable` that start beside `starts`, both ways along one line.
template <int Step>
[[gnu::always_inline]] constexpr Bitboard past_runs(Bitboard starts, Bitboard passable) {
    const Bitboard pairs = passable & passable << Step;
    Bitboard up = passable & starts << Step;
    up |= passable & up << Step;
    up |= pairs & up << 2 * Step;
    up |= pairs & up << 2 * Step;
    Bitboard down = passable & starts >> Step;
    down |= passable & down >> Step;
    down |= pairs >> Step & down >> 2 * Step;
    down |= pairs >> Step & down >> 2 * Step;
    return up << Step | down >> Step;
}

}  // namespace detail

struct Board {
    Bitboard own = 0;
    Bitboard enemy = 0;

    constexpr Bitboard empty() const { return ~(own | enemy); }

    constexpr Bitboard moves() const {
        const Bitboard inner = enemy & ~(file_a | file_h);
        return empty() & (detail::past_runs<1>(own, inner) | detail::past_runs<7>(own, inner) |
                          detail::past_runs<8>(own, enemy) | detail::past_runs<9>(own, inner));
    }

    // The discs that a move on an empty square flips; none if it is illegal.
    Bitboard flips(Square square) const {
        const detail::Rays& rays = detail::rays[index_of(square)];
        Bitboard flipped = 0;
#pragma GCC unroll 4
        for (int line = 0; line < 4; ++line) {
            // A run ends at the nearest square that holds no enemy disc, and flips if an own disc is there.
            const Bitboard stops_up = rays.up[line] & ~enemy;
            const Bitboard end_up = stops_up & -stops_up & own;
            flipped |= (end_up - (end_up != 0)) & rays.up[line];
            const Bitboard stops_down = rays.down[line] & ~enemy;
            const Bitboard end_down =
                (Bitboard{1} << (std::bit_width(stops_down | 1) - 1)) & stops_down & own;
            flipped |= -(end_down << 1) & rays.down[line];
        }
        return flipped;
    }

    // These three give the board as the other side sees it. None checks the rules.
    constexpr Board after(Square square, Bitboard flipped) const {
        return {enemy ^ flipped, own | flipped | bit(square)};
    }
    Board after(Square square) const { return after(square, flips(square)); }
    constexpr Board after_pass() const { return {enemy, own}; }

    // The margin of a finished game. Empty squares go to the winner.
    constexpr int final_score() const {
        const int ours = count(own);
        const int theirs = count(enemy);
        if (ours == theirs) return 0;
        return ours > theirs ? square_count - 2 * theirs : 2 * ours - square_count;
    }

    constexpr std::uint64_t key() const {
        std::uint64_t bits = (own ^ own >> 31) * 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 32) + (enemy ^ enemy >> 29) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 32) * 0x94d049bb133111eb;
        return bits ^ bits >> 32;
    }

    bool operator==(const Board&) const = default;
};

inline constexpr Board first_board{0x0000000810000000, 0x0000001008000000};

// Parity: whoever moves first in a quadrant with an odd number of empty squares tends to move last there too.
inline Bitboard odd_quadrants_of(const Board& board) {
    Bitboard odd = board.empty();
    odd ^= odd >> 1;
    odd ^= odd >> 2;
    odd ^= odd >> 8;
    odd ^= odd >> 16;
    return (odd & 0x0000001100000011) * quadrant_of(square_at(0, 0));
}

// Discs of either side that can never be flipped. It may miss a few, but never includes an unstable one.
Bitboard stable_discs(const Board& board);

// Counts move sequences. A pass is a ply and a finished game is a leaf.
std::uint64_t perft(const Board& board, int depth);

}  // namespace qiguan::othello
