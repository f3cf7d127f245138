// The host's end of a link, which listens for its guest whenever there is no connection.
#pragma once

#include <memory>

#include "net/protocol/server_handshake.h"
#include "net/session/remote_session.h"

namespace qiguan::net {

class HostSession final : public RemoteSession {
public:
    // A new game comes with its handshake and its guest; a resumed one with neither.
    HostSession(EventLoop& loop, LinkedGame linked, const Timeouts& timeouts,
                std::unique_ptr<ServerHandshake> handshake = nullptr, SecureLink guest = {});

private:
    void link_lost(bool for_good) override;

    void start_listening();
    void accept_rejoins();
    void seat_guest(SecureLink guest);

    std::unique_ptr<ServerHandshake> handshake_;
    EventLoop::Subscription next_try_;
};

}  // namespace qiguan::net
