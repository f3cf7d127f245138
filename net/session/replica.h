// One end's copy of the state machine that a link runs. Both ends apply the same steps in the same order,
// each to its own seat's view, so no program needs to hold the whole game. There is no I/O in it.
//
// Most steps are a player's choice. An action with a hidden outcome starts an exchange: a fixed run of steps
// that the two programs owe in turn, during which nothing else may happen. Those steps follow from the seat's
// seed and pieces alone, which is what lets an audit repeat them.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/private_rules.h"
#include "core/match/seat_view.h"
#include "core/session/request.h"
#include "net/crypto/commitment.h"
#include "net/protocol/transcript.h"

namespace qiguan::net {

class Replica {
public:
    struct Identity {
        Seat seat = Seat::first;
        Seat host = Seat::first;
        std::string seed;  // for this game alone, and revealed at its end
        Secrets released;  // those of a save of release 1.0.0
    };

    // The event, if the step completes one.
    using Applied = Result<std::optional<SessionEvent>>;

    // The view is at the start of the game.
    Replica(const SeatView& start, Identity identity);

    const Identity& identity() const { return identity_; }
    const Transcript& transcript() const { return transcript_; }
    // The seat whose program owes the next step. If there is none, either player may make one.
    std::optional<Seat> due() const;
    // The action of the exchange that is under way, or null.
    const LogEntry* unsettled() const { return exchange_ ? &exchange_->entry : nullptr; }
    bool has_started(Seat seat) const { return !seed_commitments_[seat].empty(); }
    // Whether anything in the game is, or was, hidden from a player.
    bool has_secrets() const { return has_secrets_; }
    // Whether such a game is over, so that the secrets are to be revealed.
    bool is_closing() const { return is_closing_; }
    // Null until that seat has revealed its secrets.
    const Identity* revealed(Seat seat) const { return revealed_[seat] ? &*revealed_[seat] : nullptr; }
    // The seat's secret action, or empty if this end does not know one.
    const std::string& secret_of(Seat seat) const { return secrets_[seat]; }
    // What that seat's moves have said that they took.
    Milliseconds time_spent(Seat seat) const { return time_spent_[seat]; }
    // The item that each action has drawn, and those that are left in the bag.
    const std::map<std::string, std::string>& drawn() const { return drawn_; }
    const std::vector<std::string>& bag() const { return bag_; }

    // Whether a seat may ask this now. The rules' word on an action is not part of it.
    Result<void> check(const MatchState& match, Seat seat, Request::Verb verb) const;
    // The match must be the one that had all the earlier steps. A failure leaves it and the transcript as
    // they were, but this replica can take no more.
    Applied apply(MatchState& match, const Step& step);

    // The words of this seat's steps. These are in replica_words.cpp.
    Fields due_words(const MatchState& match) const;
    Result<Fields> action_words(const MatchState& match, std::string_view text,
                                std::optional<Milliseconds> time_left) const;

private:
    struct Exchange {
        LogEntry entry;                            // without its event
        std::span<const std::string_view> script;  // the kinds of step still owed
        Seat due = Seat::first;
        std::string head;  // of the transcript before the action
        std::string request;
        std::string table;
        PrivateRules::Findings findings;
    };

    const Game& game_of(const MatchState& match) const { return match.view(identity_.seat).game(); }
    // The action in its one spelling, if that is how the text has it.
    Result<Action> read_action(const MatchState& match, Seat seat, std::string_view text) const;
    PrivateRules::Need need_of(const MatchState& match, const std::string& action) const;
    std::string request_entropy(const MatchState& match, const std::string& head,
                                const std::string& action) const;
    Fields exchange_words(const MatchState& match) const;
    const Secret* own_secret() const;

    Applied apply_given(MatchState& match, Seat seat, FieldReader& words);
    Applied apply_due(MatchState& match, Seat seat, FieldReader& words);
    Applied apply_choice(MatchState& match, Seat seat, FieldReader& words);
    Applied apply_move(MatchState& match, LogEntry entry, FieldReader& words);
    Applied apply_secret(MatchState& match, LogEntry entry, FieldReader& words);
    Applied apply_exchange(MatchState& match, Seat seat, FieldReader& words);
    Result<void> take_time(const MatchState& match, const LogEntry& entry);
    void begin_exchange(LogEntry entry, std::span<const std::string_view> script);
    void draw_for(const std::string& action, std::size_t index);
    Applied play_move(MatchState& match, LogEntry entry, PrivateRules::Findings findings);
    Applied play_secret(MatchState& match, LogEntry entry);

    Identity identity_;
    Transcript transcript_;
    std::optional<Exchange> exchange_;
    PerSeat<std::string> seed_commitments_;
    PerSeat<std::string> chain_links_;  // the last that each seat has shown
    std::size_t links_shown_ = 0;       // by this seat
    std::map<std::string, std::string> drawn_;
    std::vector<std::string> bag_;
    PerSeat<std::string> seals_;  // the commitments to the secret actions
    PerSeat<std::string> secrets_;
    std::optional<Secret> unboxed_;  // this seat's
    PerSeat<std::optional<Identity>> revealed_;
    PerSeat<Milliseconds> time_spent_;
    bool has_secrets_ = false;
    bool is_closing_ = false;
};

// The words of a step that is neither an action nor owed.
Fields request_words(Request::Verb verb);
// A time as steps have it, and back.
std::string time_word(std::optional<Milliseconds> time);
std::optional<Milliseconds> read_time_word(FieldReader& words);
// What a seat's clock showed after its last action. The match must have clocks.
Milliseconds banked_time(const MatchState& match, Seat seat);

std::string seed_commitment(std::string_view seed);

}  // namespace qiguan::net
