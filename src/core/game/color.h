// The two sides of a two-player game. Rules and engines use these; everything else speaks of seats.
#pragma once

#include <array>
#include <cstdint>

#include "core/game/seat.h"

namespace qiguan {

// `first` is Red in Xiangqi and Black in Go and Othello, whoever moves first in a given position.
enum class Color : std::uint8_t { first, second };

inline constexpr std::array both_colors{Color::first, Color::second};

constexpr Color other(Color color) {
    return color == Color::first ? Color::second : Color::first;
}

constexpr Color color_of(Seat seat) {
    return static_cast<Color>(seat);
}

constexpr Seat seat_of(Color color) {
    return static_cast<Seat>(color);
}

constexpr Team team_of(Color color) {
    return static_cast<Team>(color);
}

constexpr Color color_of(Team team) {
    return static_cast<Color>(team);
}

template <class Value>
struct PerColor {
    Value first{};
    Value second{};

    constexpr Value& operator[](Color color) { return color == Color::first ? first : second; }
    constexpr const Value& operator[](Color color) const { return color == Color::first ? first : second; }
    bool operator==(const PerColor&) const = default;
};

}  // namespace qiguan
