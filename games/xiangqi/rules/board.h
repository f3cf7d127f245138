// The basic types: squares (points), bitboards, pieces and moves.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/game/color.h"

namespace qiguan::xiangqi {

inline constexpr Color red = Color::first;
inline constexpr Color black = Color::second;

inline constexpr int file_count = 9;
inline constexpr int rank_count = 10;
inline constexpr int centre_file = file_count / 2;
inline constexpr int square_count = file_count * rank_count;

// a0 is 0 and i9 is 89, with Red on rank 0. It serves as an index, but no integer becomes one by accident.
enum Square : std::uint8_t {};

constexpr bool on_board(int file, int rank) {
    return file >= 0 && file < file_count && rank >= 0 && rank < rank_count;
}
constexpr Square square_at(int file, int rank) {
    return static_cast<Square>(rank * file_count + file);
}
constexpr int file_of(Square square) {
    return square % file_count;
}
constexpr int rank_of(Square square) {
    return square / file_count;
}
// The point reflected left to right.
constexpr Square mirrored(Square square) {
    return square_at(file_count - 1 - file_of(square), rank_of(square));
}
// Counted from the side's own back rank.
constexpr int rank_for(Color side, Square square) {
    return side == red ? rank_of(square) : rank_count - 1 - rank_of(square);
}
constexpr int forward(Color side) {
    return side == red ? 1 : -1;
}
constexpr bool across_river(Color side, Square square) {
    return rank_for(side, square) >= rank_count / 2;
}
constexpr bool in_palace(Color side, Square square) {
    return rank_for(side, square) <= 2 && file_of(square) >= 3 && file_of(square) <= 5;
}

// A set of points, one bit each.
__extension__ using Bitboard = unsigned __int128;

inline constexpr Bitboard whole_board = (Bitboard{1} << square_count) - 1;

inline constexpr auto single_points = [] {
    std::array<Bitboard, square_count> points{};
    for (int square = 0; square < square_count; ++square) points[square] = Bitboard{1} << square;
    return points;
}();

// A table, because a 128-bit shift costs more than a load.
constexpr Bitboard bit(Square square) {
    return single_points[square];
}
constexpr bool contains(Bitboard set, Square square) {
    return (set & bit(square)) != 0;
}
// Population count, spelt out: on baseline x86-64, std::popcount would be a library call for each half.
constexpr int count(Bitboard set) {
    const auto by_nibble = [](std::uint64_t bits) {
        bits -= (bits >> 1) & 0x5555555555555555;
        return (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
    };
    const std::uint64_t nibbles =
        by_nibble(static_cast<std::uint64_t>(set)) + by_nibble(static_cast<std::uint64_t>(set >> 64));
    const std::uint64_t bytes = (nibbles & 0x0f0f0f0f0f0f0f0f) + ((nibbles >> 4) & 0x0f0f0f0f0f0f0f0f);
    return static_cast<int>((bytes * 0x0101010101010101) >> 56);
}
constexpr Square lowest(Bitboard set) {
    const auto low = static_cast<std::uint64_t>(set);
    return static_cast<Square>(low != 0 ? std::countr_zero(low)
                                        : 64 + std::countr_zero(static_cast<std::uint64_t>(set >> 64)));
}
constexpr Bitboard rank_points(int rank) {
    return Bitboard{(1 << file_count) - 1} << (rank * file_count);
}
constexpr Bitboard file_points(int file) {
    constexpr Bitboard first_file = whole_board / rank_points(0);
    return first_file << file;
}

// Calls `visit` with each point of a set. It scans each 64-bit half separately, which beats `Squares` in hot
// loops.
template <class Visit>
constexpr void for_each_square(Bitboard set, const Visit& visit) {
    for (auto low = static_cast<std::uint64_t>(set); low != 0; low &= low - 1)
        visit(static_cast<Square>(std::countr_zero(low)));
    for (auto high = static_cast<std::uint64_t>(set >> 64); high != 0; high &= high - 1)
        visit(static_cast<Square>(64 + std::countr_zero(high)));
}

// The points of a set, for a range-based loop.
class Squares {
public:
    constexpr explicit Squares(Bitboard set) : left_(set) {}

    constexpr Squares begin() const { return *this; }
    static constexpr Squares end() { return Squares(0); }
    constexpr Square operator*() const { return lowest(left_); }
    constexpr void operator++() { left_ &= left_ - 1; }
    constexpr bool operator==(const Squares&) const = default;

private:
    Bitboard left_;
};

inline constexpr PerColor<Bitboard> palaces = [] {
    PerColor<Bitboard> points;
    for (const Color side : both_colors)
        for (const Square square : Squares(whole_board))
            if (in_palace(side, square)) points[side] |= bit(square);
    return points;
}();

enum Role : std::uint8_t { general, advisor, elephant, horse, chariot, cannon, soldier, no_role };

inline constexpr std::array all_roles{general, advisor, elephant, horse, chariot, cannon, soldier};

template <class Value>
using PerRole = std::array<Value, all_roles.size()>;

inline constexpr PerRole<int> full_army{1, 2, 2, 2, 2, 2, 5};

// What stands on a point. False for an empty one.
struct Chessman {
    Role role = no_role;
    Color side = red;

    constexpr explicit operator bool() const { return role != no_role; }
    bool operator==(const Chessman&) const = default;
};

// Whether a piece can ever reach a point.
constexpr bool can_stand(Chessman piece, Square square) {
    const int file = file_of(square);
    const int rank = rank_for(piece.side, square);
    switch (piece.role) {
        case general: return in_palace(piece.side, square);
        case advisor: return in_palace(piece.side, square) && (file + rank) % 2 == 1;
        case elephant: return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
        case soldier: return across_river(piece.side, square) || (rank >= 3 && file % 2 == 0);
        default: return true;
    }
}

// Not initialised by default, so that a move list is free to create. `Move{}` is the null move, and is false.
struct Move {
    Square from;
    Square to;

    constexpr explicit operator bool() const { return from != to; }
    bool operator==(const Move&) const = default;
};

constexpr Move mirrored(Move move) {
    return {mirrored(move.from), mirrored(move.to)};
}

}  // namespace qiguan::xiangqi
