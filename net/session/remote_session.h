// What the two ends of a link have in common: the connection, chat, notes, and the checks on offers.
// Each end's match holds only its own seat's side of the game, and every change is saved before it is sent.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "net/protocol/connection.h"
#include "net/protocol/messages.h"
#include "net/session/link_state.h"

namespace qiguan::net {

class RemoteSession : public Session {
public:
    Result<void> request(const Request& request) final;
    bool settled() const final;
    std::optional<LinkStatus> link() const final { return status_; }
    bool hints_allowed() const final { return link_state_.hints; }
    bool makes_proposals() const final { return link_state_.role == Role::host; }
    std::vector<Message> verdict() const final;
    void leave() final;

protected:
    RemoteSession(EventLoop& loop, SavedGame game, SaveFile save_file, SavedLink saved,
                  const Timeouts& timeouts);

    // Takes a request that looks sound from here.
    virtual Result<void> submit(const RequestLine& request) = 0;
    // Whether an earlier request still waits for its ruling.
    virtual bool is_asking() const = 0;
    // Whether the two ends are known to agree.
    virtual bool is_in_step() const = 0;
    virtual Result<void> hear(FieldReader& line) = 0;
    virtual void heard_partner() {}
    // The connection has gone. Unless that is for good, the session must seek another.
    virtual void link_lost(bool for_good) = 0;

    void attach(std::unique_ptr<Connection> connection);
    bool is_linked() const { return connection_ != nullptr; }
    Connection& connection() { return *connection_; }
    // Says goodbye, and goes into the given state.
    void hang_up(Goodbye goodbye, LinkStatus::State state, const Message& trouble);
    // For an end whose partner resumed from a save that is too old: it waits for them to open the newest.
    void reject_old_save();
    void lose_link(LinkStatus::State state, const Message& trouble);
    // Why the session still waits.
    void report(const Message& trouble);

    // Whether a seat may ask this now. The rules' word on an action is not part of it.
    Result<void> validate_request(Seat seat, const RequestLine& request) const;
    // After an undo: drops the commitments to actions that are no longer in the log.
    void trim_commitments();
    // Goes on to the rematch, which gets a save of its own with the next call to `save`.
    Result<void> start_next_game(std::uint64_t number);
    // Fails only if an older save is left behind, which a partner must never get ahead of.
    Result<void> save();

    Seat seat() const { return own_seat(match()); }
    Seat partner() const { return partner_of(seat()); }
    LinkState& link_state() { return link_state_; }
    const LinkState& link_state() const { return link_state_; }
    const Timeouts& timeouts() const { return timeouts_; }

private:
    Result<void> route(FieldReader& line);
    void closed(const Hangup& hangup);

    Result<void> say(std::string_view typed);
    void send_next_chat();
    Result<void> receive_chat(FieldReader& line);
    Result<void> confirm_chat(FieldReader& line);

    LinkState link_state_;
    Timeouts timeouts_;
    LinkStatus status_;
    std::unique_ptr<Connection> connection_;
    // One chat message travels at a time, so an honest sender's never bunch up into what looks like a flood.
    bool chat_in_flight_ = false;
    RateLimit chat_out_;
    RateLimit chat_in_;
    EventLoop::Subscription next_chat_;
};

Message partner_awaited();

}  // namespace qiguan::net
