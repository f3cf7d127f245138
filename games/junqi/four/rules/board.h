// The 129 points of the four-player board: four arms, each a half of the two-player board, and a centre of
// nine.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/game/scene.h"
#include "games/junqi/common/rules/army.h"
#include "search/fixed_list.h"

namespace qiguan::junqi::four {

inline constexpr Seat south = Seat::first;
inline constexpr Seat east = Seat::second;
inline constexpr Seat north = Seat::third;
inline constexpr Seat west = Seat::fourth;

constexpr int index_of(Seat seat) {
    return static_cast<int>(seat);
}
constexpr Seat next_of(Seat seat) {
    return all_seats[(index_of(seat) + 1) % 4];
}
constexpr Seat ally_of(Seat seat) {
    return next_of(next_of(seat));
}
constexpr Team team_of(Seat seat) {
    return static_cast<Team>(index_of(seat) % 2);
}

inline constexpr int board_side = 17;
inline constexpr int arm_size = 30;
inline constexpr int square_count = 4 * arm_size + 9;

// The arms in the order of play, each numbered as Red's half is, and then the centre.
enum Square : std::uint8_t { no_square = square_count };
// A point of Red's half, which stands for that point of any arm.
using ArmSquare = junqi::Square;

inline constexpr auto all_squares = [] {
    std::array<Square, square_count> squares{};
    for (int index = 0; index < square_count; ++index) squares[index] = static_cast<Square>(index);
    return squares;
}();

template <class Value>
using BySquare = std::array<Value, square_count>;

constexpr Square square_in(Seat arm, ArmSquare square) {
    return static_cast<Square>(index_of(arm) * arm_size + square);
}
constexpr bool is_in_arm(Square square, Seat arm) {
    return square / arm_size == index_of(arm);
}
// Requires a square in an arm.
constexpr ArmSquare arm_square(Square square) {
    return static_cast<ArmSquare>(square % arm_size);
}
constexpr bool is_camp(Square square) {
    return square < 4 * arm_size && has(camps, arm_square(square));
}
constexpr bool is_headquarters(Square square) {
    return square < 4 * arm_size && has(headquarters, arm_square(square));
}

// One point on the way along a railway line. Lines that begin alike share their first steps.
struct RayStep {
    Square square;
    std::uint8_t if_blocked;  // the index of the first step that does not lie beyond this one
};

struct Links {
    search::FixedList<Square, 8> roads;
    search::FixedList<Square, 4> rails;
    search::FixedList<RayStep, 32> rays;
};

extern const BySquare<Links> links;

Point point_of(Square square);
// Nothing in the corners of the board, nor between the points of the centre.
std::optional<Square> square_of(Point point);

std::string text_of(Square square);
// Takes lower-case text.
std::optional<Square> read_square(std::string_view text);

}  // namespace qiguan::junqi::four
