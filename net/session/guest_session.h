// The guest's end of a link, which calls its host whenever there is no connection.
#pragma once

#include <memory>

#include "net/protocol/client_handshake.h"
#include "net/session/remote_session.h"

namespace qiguan::net {

class GuestSession final : public RemoteSession {
public:
    // A new game comes with its host, whose `game` line has been read; a resumed one without.
    GuestSession(EventLoop& loop, LinkedGame linked, const Timeouts& timeouts, SecureLink host = {});

private:
    void link_lost(bool for_good) override;

    void call_host();
    void call_later(const Message& trouble);

    std::unique_ptr<ClientHandshake> call_;
    EventLoop::Subscription next_try_;
};

}  // namespace qiguan::net
