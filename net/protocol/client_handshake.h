// The guest's half of the handshake: dials a host and asks to be let in, for the first time or again.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/os/detached_task.h"
#include "net/protocol/connection.h"
#include "net/transport/address.h"

namespace qiguan::net {

struct Credentials {
    std::string name;
    std::string code;
    std::string token;  // if there is one, the connection resumes its game
};

class ClientHandshake {
public:
    // The first two may destroy the handshake.
    struct Handlers {
        std::function<void(std::unique_ptr<Connection>, const std::string& token)> answered;
        std::function<void(const Hangup&)> failed;
        std::function<void()> awaiting_approval;  // the rest is up to the host; may be empty
    };

    ClientHandshake(EventLoop& loop, const Address& address, Credentials credentials,
                    const Timeouts& timeouts, Handlers handlers);

private:
    void connected(Result<Descriptor> socket);
    Result<void> hear(FieldReader& line);
    Result<void> hear_greeting(FieldReader& line);
    void give_up(const Hangup& hangup) const;

    EventLoop& loop_;
    Credentials credentials_;
    Timeouts timeouts_;
    Handlers handlers_;
    std::string nonce_;
    std::optional<std::string> host_nonce_;
    std::unique_ptr<Connection> connection_;
    DetachedTask dialling_;
};

}  // namespace qiguan::net
