// What one member may take of a club. Past a limit the answer is a refusal that states it.
#pragma once

#include <chrono>
#include <cstddef>

namespace qiguan::club {

using Duration = std::chrono::milliseconds;

// docs/club.md lists these. Tests lower them.
struct Limits {
    std::size_t connections = 4000;
    std::size_t connections_per_member = 8;
    std::size_t silent_connections = 32;  // of one account, that have yet to say hello
    std::size_t unread_bytes = std::size_t{1} << 20;

    // These count a member's connections together.
    std::size_t requests = 300;  // a second
    std::size_t lookups = 60;    // a second: lists, and games that are opened
    std::size_t posts = 10;      // in `post_span`: chat, and seeks that everybody is told of
    Duration second{1'000};
    Duration post_span{5'000};

    std::size_t seeks = 1000;
    std::size_t seeks_per_member = 5;
    std::size_t games_per_member = 50;
    std::size_t computer_games_per_member = 5;
    std::size_t events_per_game = 5000;
    std::size_t notes_per_seat = 2000;

    Duration greeting = std::chrono::seconds(5);
    Duration farewell = std::chrono::seconds(30);  // for a dismissed member to read why
    Duration comeback = std::chrono::seconds(30);  // for which clocks and seeks wait after a restart
    // How long a player may stall while no clock runs, as before the first move. A slow game allows its days.
    Duration patience_with_clock = std::chrono::minutes(10);
    Duration patience_without_clock = std::chrono::days(3);
};

inline constexpr std::size_t longest_name = 32;
inline constexpr std::size_t longest_position = 1000;
inline constexpr std::size_t chat_remembered = 100;  // in the lobby, and in each game
inline constexpr std::size_t longest_list = 1000;
inline constexpr int most_days = 30;

}  // namespace qiguan::club
