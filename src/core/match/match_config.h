// What is settled before a match starts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/game/game_kind.h"
#include "core/game/time_control.h"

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
    std::uint64_t seed = 0;    // for the computer's choices
    PerSeat<int> half_points;  // from the earlier games of a series of rematches
    bool repeatable = false;   // the user gave the seed, so rematches follow from it too; not saved

    bool operator==(const MatchConfig&) const = default;
};

std::vector<Seat> seats_of(const GameKind& kind, const MatchConfig& config, PlayerType type);
// The one person at this keyboard, if there is just one.
std::optional<Seat> lone_human(const GameKind& kind, const MatchConfig& config);

}  // namespace qiguan
