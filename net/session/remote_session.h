// One end of a link. Its match holds only its own seat's side of the game, and every step is saved before it
// is sent.
//
// The two ends are equals but for one thing: the host puts the players' choices in order. A guest proposes
// its step for a place in the transcript, and takes it when the host sends it back. If the host has filled
// that place meanwhile, the guest looks at the game again.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/protocol/key_exchange.h"
#include "net/session/grace_period.h"
#include "net/session/link_state.h"

namespace qiguan::net {

// What a session starts from.
struct LinkedGame {
    SavedGame game;
    SaveFile save_file;
    SavedLink saved;
    Replica replica;

    static Result<LinkedGame> restore(SavedGame game, SaveFile save_file, SavedLink saved);
};

class RemoteSession : public Session {
public:
    Result<void> request(const Request& request) final;
    bool settled() const final;
    std::optional<LinkStatus> link() const final { return status_; }
    bool hints_allowed() const final { return link_state_.hints; }
    bool makes_proposals() const final { return is_host(); }
    std::vector<Message> verdict() const final;
    void leave() final;

protected:
    RemoteSession(EventLoop& loop, LinkedGame linked, const Timeouts& timeouts);

    // The connection has gone. Unless that is for good, the session must seek another.
    virtual void link_lost(bool for_good) = 0;

    void attach(SecureLink link);
    bool is_linked() const { return connection_ != nullptr; }
    // Says goodbye, and goes into the given state.
    void hang_up(Goodbye goodbye, LinkStatus::State state, const Message& trouble);
    // Why the session still waits.
    void report(const Message& trouble);
    // Fails only if an older save is left behind. Nothing is sent then, until a write succeeds.
    Result<void> save();

    const LinkState& link_state() const { return link_state_; }
    const Timeouts& timeouts() const { return timeouts_; }

private:
    enum class Stage : std::uint8_t { awaiting_sync, awaiting_tail, catching_up, in_step };

    // What the player has asked for, until it is in the transcript or refused.
    struct Intent {
        std::optional<Request::Verb> verb;  // none if the flag has fallen
        std::optional<Offer::Kind> topic;   // what is offered or answered
        std::string action;
        std::optional<Milliseconds> time_left;
        std::uint64_t changes_seen = 0;
        std::optional<Step> proposal;  // for the next place in the transcript
        bool is_sent = false;          // on this connection

        bool stops_clock() const { return !verb || verb == Request::Verb::act; }
    };

    // The steps that the partner sends to bring this end up to date.
    struct Tail {
        SyncLine partner;
        std::size_t from = 0;
        Transcript steps;
    };

    Seat seat() const { return own_seat(match()); }
    Seat partner() const { return partner_of(seat()); }
    bool is_host() const { return link_state_.role == Role::host; }
    bool is_in_step() const { return is_linked() && stage_ == Stage::in_step; }
    const Transcript& transcript() const { return replica_.transcript(); }

    // The player's requests, and the steps that come of them.
    Result<void> check_intent(const Intent& intent) const;
    Result<Fields> words_for(const Intent& intent) const;
    Result<void> advance();
    Result<void> take(const Step& step, bool sends);
    Result<void> follow_event(const SessionEvent& event);
    Result<void> start_next_game();
    void run_audit();
    void go_on();
    void publish();
    void tell_events();

    // The connection.
    Result<void> route(FieldReader& line);
    Result<void> hear_step(FieldReader& line);
    Result<void> hear_seen(FieldReader& line);
    Fields step_line(const Step& step, std::size_t index) const;
    void closed(const Hangup& hangup);
    void lose_link(LinkStatus::State state, const Message& trouble);

    // In remote_sync.cpp: bringing two saves together.
    SyncLine sync_line() const;
    Result<void> hear_sync(FieldReader& line);
    Result<void> hear_tail(FieldReader& line);
    Result<void> catch_up_if_complete();
    Result<void> extend_by(const std::vector<Step>& steps);
    Result<bool> replace_by(const std::vector<Step>& steps);
    bool may_follow_to_rematch() const;

    // In remote_clocks.cpp.
    void flag_fell(Seat seat) final;
    void note_own_flag();
    bool waits_for_partner() const;
    void update_clocks();
    Milliseconds uncharged_time(const std::optional<SessionEvent>& event) const;
    Result<void> claim();
    void tell_of_claim();
    void hear_claim();

    // In remote_chat.cpp.
    Result<void> say(std::string_view typed);
    void send_next_chat();
    Result<void> receive_chat(FieldReader& line);
    Result<void> confirm_chat(FieldReader& line);

    LinkState link_state_;
    Replica replica_;
    Timeouts timeouts_;
    LinkStatus status_;
    std::unique_ptr<Connection> connection_;
    Stage stage_ = Stage::awaiting_sync;
    Tail tail_;
    Message check_words_;  // of an upgrade, until they are shown
    std::optional<Intent> intent_;
    std::uint64_t changes_ = 0;       // to the log and the ending
    std::size_t partner_length_ = 0;  // of the transcript that the partner is known to have saved
    std::size_t told_length_ = 0;     // the same, as the partner knows it of this end
    std::vector<Fields> outgoing_;    // these two wait until the game is saved
    std::vector<SessionEvent> events_;
    EventLoop::Subscription reveal_deadline_;
    bool reveal_is_overdue_ = false;
    bool is_resumed_;       // this game was opened from a save
    bool has_met_ = false;  // the two ends have been in step since then
    std::chrono::system_clock::time_point game_start_ = std::chrono::system_clock::now();
    bool is_behind_on_disk_ = false;
    GracePeriod grace_;
    // One chat message travels at a time, so an honest sender's never bunch up into what looks like a flood.
    bool chat_in_flight_ = false;
    RateLimit chat_out_;
    RateLimit chat_in_;
    EventLoop::Subscription next_chat_;
};

Message partner_awaited();
// For a step in this player's name that they did not make.
Failure not_agreed();

}  // namespace qiguan::net
