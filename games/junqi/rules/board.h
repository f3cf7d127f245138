// The sixty points and the roads and railways between them, as bit sets.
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

using Bits = std::uint64_t;

constexpr Bits bit(Square square) {
    return Bits{1} << square;
}
constexpr bool has(Bits bits, Square square) {
    return (bits & bit(square)) != 0;
}
constexpr Square first_of(Bits bits) {
    return static_cast<Square>(std::countr_zero(bits));
}

// For a loop over a set, in scan order.
struct Squares {
    Bits left = 0;

    constexpr Squares begin() const { return *this; }
    static constexpr Squares end() { return {}; }
    constexpr Square operator*() const { return first_of(left); }
    constexpr void operator++() { left &= left - 1; }
    constexpr bool operator==(const Squares&) const = default;
};

constexpr Bits in_both_halves(Bits red_half) {
    Bits both = red_half;
    for (const Square square : Squares{red_half}) both |= bit(rotated(square));
    return both;
}

inline constexpr Bits all_squares = (Bits{1} << square_count) - 1;
inline constexpr Bits camps = in_both_halves(0b01010'00100'01010'00000'00000);
inline constexpr Bits headquarters = in_both_halves(0b01010);

struct Links {
    Bits neighbours = 0;
    std::array<Bits, 2> rails_up{};  // the straight railways towards higher squares
    std::array<Bits, 2> rails_down{};
};
extern const std::array<Links, square_count> links;

// One step, or a straight ride up to and including the first piece in the way.
inline Bits straight_reach(Square from, Bits occupied) {
    Bits reach = links[from].neighbours;
    for (const Bits rail : links[from].rails_up)
        reach |= rail & ((rail & occupied) ^ ((rail & occupied) - 1));
    for (const Bits rail : links[from].rails_down)
        reach |= rail & ~(std::bit_floor((rail & occupied) | 1) - 1);
    return reach;
}

// The same for an engineer, who may turn as often as the railways allow.
Bits engineer_reach(Square from, Bits occupied);

// The points that a move passes over, by the straight way or else a shortest one.
Bits route(Square from, Square to, Bits occupied);

}  // namespace qiguan::junqi
