// The host's end of a link. It alone puts both players' requests in order, so requests that cross on the
// wire cannot leave the two ends in different states.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "net/protocol/server_handshake.h"
#include "net/session/referee.h"
#include "net/session/remote_session.h"

namespace qiguan::net {

class HostSession final : public RemoteSession {
public:
    // A new game comes with its handshake and its guest; a resumed one with neither.
    HostSession(EventLoop& loop, SavedGame game, SaveFile save_file, SavedLink saved,
                const Timeouts& timeouts, std::unique_ptr<ServerHandshake> handshake = nullptr,
                std::unique_ptr<Connection> guest = nullptr);

private:
    Result<void> submit(const RequestLine& request) override;
    bool is_asking() const override { return held_.has_value(); }
    bool is_in_step() const override { return referee_ && !link_state().awaited; }
    Result<void> hear(FieldReader& line) override;
    void heard_partner() override;
    void link_lost(bool for_good) override;
    void flag_fell(Seat seat) override;

    void start_listening();
    void accept_rejoins();
    void seat_guest(std::unique_ptr<Connection> guest);
    void send_game();
    Result<void> hear_ready();
    Result<void> hear_request(const RequestLine& request);
    void hear_seen(std::uint64_t revision);

    Result<SessionEvent> rule(Seat asker, const RequestLine& request);
    Result<SessionEvent> play(Seat asker, const RequestLine& request);
    Result<void> carry_out(const SessionEvent& event);
    void call_flag();
    void note_clocks();
    void revise();
    void publish(const SessionEvent& event);
    bool save_or_suspend();
    void send_update(std::optional<Seat> declined = {});

    std::unique_ptr<ServerHandshake> handshake_;
    EventLoop::Subscription next_try_;
    Secrets guest_secrets_;
    std::optional<Referee> referee_;  // there once the guest has sent its secrets
    std::size_t entries_sent_ = 0;
    std::optional<RequestLine> held_;        // the host's own, until there is a referee
    PerSeat<Milliseconds> time_when_heard_;  // the clocks, when the link was last known to work
};

}  // namespace qiguan::net
