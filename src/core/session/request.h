// What a player can ask of a session, and the rules for undo, draw, resignation and rematch. Every kind of
// session applies them through `apply_request`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/match/match_state.h"

namespace qiguan {

struct Request {
    enum class Verb : std::uint8_t {
        act,
        undo,
        redo,
        resign,
        draw,
        accept,
        decline,
        rematch,
        hints,
        say,
        claim
    };

    Verb verb = Verb::act;
    Seat seat = Seat::first;
    std::string text;  // the action, in any notation, or the chat message
};

struct SessionEvent {
    enum class Kind : std::uint8_t {
        played,      // the log has new entries
        taken_back,  // the log is shorter, or an ending was lifted
        offered,     // see MatchState::offer
        declined,    // `seat` said no
        ended,       // see MatchState::ending
        restarted,   // a rematch: it is a new match, and the players have changed seats
        hints_on,    // both ends of a link have agreed to hints
        chat,        // see Session::chat
        link,        // see Session::link
        refused,     // the other end of the link refused a request; `text` says why
        remark,      // only `text`
    };

    Kind kind = Kind::remark;
    Seat seat = Seat::first;  // who caused it
    Message text;

    // Whether the board or the result may have changed.
    bool changes_game() const {
        return kind == Kind::played || kind == Kind::taken_back || kind == Kind::ended ||
               kind == Kind::restarted;
    }
};

// What a verb offers, if it is an offer.
std::optional<Offer::Kind> offered_by(Request::Verb verb);

// Whether the seat may ask this now. Whether an action is legal is for the game to say.
Result<void> check_request(const MatchState& match, Seat seat, Request::Verb verb);

// A seat resigns, or its time is up. That ends the game, unless it has an ally to play on.
SessionEvent give_up(MatchState& match, const Ending& ending);

// Checks and carries out anything but an action, a redo, chat or a claim. An undo or a rematch needs the
// opponent's consent only over a link. For `restarted` and `hints_on`, the caller has yet to do what was
// agreed.
Result<SessionEvent> apply_request(MatchState& match, Seat seat, Request::Verb verb);

}  // namespace qiguan
