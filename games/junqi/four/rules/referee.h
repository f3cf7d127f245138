// The referee's report on one ply, and how it is decided. Everybody gets the same report, and it names no
// hidden piece.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "games/junqi/four/rules/position.h"

namespace qiguan::junqi::four {

enum class Mode : std::uint8_t { dark, allies, open };

// How a seat leaves the game.
enum class Exit : std::uint8_t { none, resigned, timed_out, flag_taken, blocked };

constexpr bool is_withdrawal(Exit exit) {
    return exit == Exit::resigned || exit == Exit::timed_out;
}

struct Report {
    Seat seat = south;
    std::optional<Move> move;  // nothing if the seat withdraws
    Battle battle = Battle::none;
    PerSeat<std::optional<Square>> flags_shown;  // because their marshals fell
    PerSeat<Exit> exits;

    bool operator==(const Report&) const = default;
};

// Gives the turn to the first seat, from the one that has it, that can move. Each on the way that cannot is
// out.
void pass_over_blocked_seats(Position& position, PerSeat<Exit>& exits,
                             const std::function<bool(Seat)>& is_blocked);

// The rest need every piece to be known.
void pass_over_blocked_seats(Position& position, PerSeat<Exit>& exits);
// These two change the position as their report says.
Report referee_move(Position& position, Move move, Mode mode);
Report referee_withdrawal(Position& position, Seat seat, Exit exit);

// Counts the sequences of `depth` moves. One that decides the game has no continuation.
std::uint64_t perft(const Position& position, int depth);

}  // namespace qiguan::junqi::four
