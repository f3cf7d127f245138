// What is settled before a match starts.
#pragma once

#include <optional>
#include <string>

#include "core/game/game.h"
#include "core/match/clocks.h"

namespace qiguan {

enum class PlayerType : std::uint8_t { human, computer, remote };

struct Player {
    PlayerType type = PlayerType::human;
    std::string name;  // may be empty
    // For the computer. An empty engine is the game's default; a move time means full strength.
    std::string engine;
    int level = 3;
    std::optional<Milliseconds> move_time;

    bool operator==(const Player&) const = default;
};

struct MatchConfig {
    Setup setup;
    PerSeat<Player> players;
    std::optional<TimeControl> clock;
    std::uint64_t seed = 0;         // for the computer's choices
    std::optional<Seat> only_seat;  // over a link a match knows one seat's side of the game, and no deal
    PerSeat<int> half_points;       // from the earlier games of a series of rematches

    // The one person at this keyboard, if there is just one.
    std::optional<Seat> lone_human() const {
        const bool first_is = players.first.type == PlayerType::human;
        if (first_is == (players.second.type == PlayerType::human)) return std::nullopt;
        return first_is ? Seat::first : Seat::second;
    }

    bool shares_keyboard() const {
        return players.first.type == PlayerType::human && players.second.type == PlayerType::human;
    }
    bool operator==(const MatchConfig&) const = default;
};

}  // namespace qiguan
