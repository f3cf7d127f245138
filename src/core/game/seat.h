// The places at the board, and the two teams that they form. A game names its own in GameKind::seating.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

namespace qiguan {

// An index. `first` is Red in Xiangqi and Black in Go and Othello, whoever moves first in a given position.
enum class Seat : std::uint8_t { first, second, third, fourth };
// The first seat's team is the first. In a two-player game each seat is a team.
enum class Team : std::uint8_t { first, second };

inline constexpr std::array all_seats{Seat::first, Seat::second, Seat::third, Seat::fourth};

constexpr Team other(Team team) {
    return team == Team::first ? Team::second : Team::first;
}

// The words for seats and teams in saves, on the wire and on the command line.
inline constexpr std::array<std::string_view, all_seats.size()> seat_ids{"first", "second", "third",
                                                                         "fourth"};

constexpr std::string_view seat_id(Seat seat) {
    return seat_ids[static_cast<std::size_t>(seat)];
}

constexpr std::string_view team_id(Team team) {
    return seat_ids[static_cast<std::size_t>(team)];
}

constexpr std::optional<Seat> seat_from_id(std::string_view id, std::span<const Seat> among) {
    const auto found = std::ranges::find(among, id, seat_id);
    return found == among.end() ? std::nullopt : std::optional(*found);
}

// An array that is indexed by an enum. Values that an initializer leaves out are default ones.
template <class Key, class Value, std::size_t Size>
class EnumArray {
public:
    constexpr EnumArray() = default;
    constexpr EnumArray(std::initializer_list<Value> values) {
        std::copy(values.begin(), values.end(), values_.begin());
    }

    constexpr Value& operator[](Key key) { return values_[static_cast<std::size_t>(key)]; }
    constexpr const Value& operator[](Key key) const { return values_[static_cast<std::size_t>(key)]; }
    constexpr auto begin() const { return values_.begin(); }
    constexpr auto end() const { return values_.end(); }
    bool operator==(const EnumArray&) const = default;

private:
    std::array<Value, Size> values_{};
};

// Seats that a game lacks keep the default value.
template <class Value>
using PerSeat = EnumArray<Seat, Value, all_seats.size()>;
template <class Value>
using PerTeam = EnumArray<Team, Value, 2>;

}  // namespace qiguan
