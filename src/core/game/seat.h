// The two places at the board.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace qiguan {

// `first` is Red in Xiangqi and Black in Go and Othello, whoever moves first in a given position.
enum class Seat : std::uint8_t { first, second };

inline constexpr std::array both_seats{Seat::first, Seat::second};

constexpr Seat other(Seat seat) {
    return seat == Seat::first ? Seat::second : Seat::first;
}

// The seat's name in saves, on the wire and on the command line.
constexpr std::string_view seat_id(Seat seat) {
    return seat == Seat::first ? "first" : "second";
}

constexpr std::optional<Seat> seat_from_id(std::string_view id) {
    for (const Seat seat : both_seats)
        if (id == seat_id(seat)) return seat;
    return std::nullopt;
}

template <class Value>
struct PerSeat {
    Value first{};
    Value second{};

    constexpr Value& operator[](Seat seat) { return seat == Seat::first ? first : second; }
    constexpr const Value& operator[](Seat seat) const { return seat == Seat::first ? first : second; }
    bool operator==(const PerSeat&) const = default;
};

}  // namespace qiguan
