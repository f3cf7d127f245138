// What happens in a match, in words.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/session/session.h"

namespace qiguan::tui {

// Tells of a match as one seat knows it.
class Narrator {
public:
    // `stand_in` means that the built-in engine plays in place of the one that the match names.
    Narrator(const SeatView& view, std::size_t notation, bool stand_in = false);

    const SeatView& view() const { return view_; }
    const Message& side(Seat seat) const { return sides_[seat]; }
    // "you", "computer, level 3", a name. Empty for a nameless player at a shared keyboard.
    Message player(Seat seat) const;
    // The same where a clock leaves little room: "level 10".
    Message short_player(Seat seat) const;
    const Message& team(Team team) const;
    Message speaker(const ChatLine& line) const {
        return player(line.seat.value_or(line.own ? view_.seat() : view_.kind().next_seat(view_.seat())));
    }

    Message move_name(const Ply& ply) const;
    // Of an action not yet played.
    Message action_name(Seat seat, const std::string& action) const;
    // "Black played h9g7.", and then what came of it.
    std::vector<Message> ply(const Ply& ply) const;
    // "Your move."
    Message turn() const;
    Message offer(const Offer& offer) const;
    Message refusal(Seat seat, Offer::Kind kind) const;
    // "You win!"
    Message headline() const;
    // The reason, the arithmetic and the score of the series.
    std::vector<Message> result() const;
    // "you 1.5, computer 0.5". Empty until there has been a rematch.
    Message series() const;

private:
    bool has_default_engine(Seat seat) const;

    const SeatView& view_;
    std::size_t notation_;
    bool stand_in_;
    PerSeat<Message> sides_;
};

// "against the computer", "two players"
Message describe_opposition(const GameKind& kind, const MatchConfig& config);
// One of MoveInfo::names, or else the action itself.
Message name_in(const MoveInfo& played, std::size_t notation, std::string_view action);
// A built-in engine's name in the player's language, or the name that the player gave their own.
Message engine_title(const GameKind& kind, const std::string& name);

}  // namespace qiguan::tui
