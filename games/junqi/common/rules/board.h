// The sixty points of the two-player board and the roads and railways between them, as bitboards. Each arm of
// the four-player board is Red's half of it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace qiguan::junqi {

inline constexpr int file_count = 5;
inline constexpr int rank_count = 12;
inline constexpr int square_count = file_count * rank_count;

// In scan order: a1, b1 ... e1, a2 ... e12.
enum Square : std::uint8_t { no_square = square_count };

constexpr Square square_at(int file, int rank) {
    return static_cast<Square>(rank * file_count + file);
}
constexpr int file_of(Square square) {
    return square % file_count;
}
constexpr int rank_of(Square square) {
    return square / file_count;
}
// The same point as the other player sees it.
constexpr Square rotated(Square square) {
    return static_cast<Square>(square_count - 1 - square);
}

using Bitboard = std::uint64_t;

constexpr Bitboard bit(Square square) {
    return Bitboard{1} << square;
}
constexpr bool has(Bitboard bits, Square square) {
    return (bits & bit(square)) != 0;
}
constexpr Square lowest_square(Bitboard bits) {
    return static_cast<Square>(std::countr_zero(bits));
}

// Iterates over the squares of a bitboard, in scan order.
struct Squares {
    Bitboard left = 0;

    constexpr Squares begin() const { return *this; }
    static constexpr Squares end() { return {}; }
    constexpr Square operator*() const { return lowest_square(left); }
    constexpr void operator++() { left &= left - 1; }
    constexpr bool operator==(const Squares&) const = default;
};

constexpr Bitboard in_both_halves(Bitboard red_half) {
    Bitboard both = red_half;
    for (const Square square : Squares{red_half}) both |= bit(rotated(square));
    return both;
}

inline constexpr Bitboard all_squares = (Bitboard{1} << square_count) - 1;
inline constexpr Bitboard camps = in_both_halves(0b01010'00100'01010'00000'00000);
inline constexpr Bitboard headquarters = in_both_halves(0b01010);

struct Adjacency {
    Bitboard neighbours = 0;
    std::array<Bitboard, 2> rails_up{};  // the straight railways towards higher squares
    std::array<Bitboard, 2> rails_down{};
};
extern const std::array<Adjacency, square_count> adjacency;

// The squares one step away, and those along a straight railway up to and including the first piece.
inline Bitboard straight_reach(Square from, Bitboard occupied) {
    Bitboard reach = adjacency[from].neighbours;
    for (const Bitboard rail : adjacency[from].rails_up)
        reach |= rail & ((rail & occupied) ^ ((rail & occupied) - 1));
    for (const Bitboard rail : adjacency[from].rails_down)
        reach |= rail & ~(std::bit_floor((rail & occupied) | 1) - 1);
    return reach;
}

// The same for an engineer, who may turn as often as the railways allow.
Bitboard engineer_reach(Square from, Bitboard occupied);

// The points that a move passes over, by the straight way or else a shortest one.
Bitboard route(Square from, Square to, Bitboard occupied);

}  // namespace qiguan::junqi
