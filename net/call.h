// The guest's half of the handshake: dials a host and asks to be let in, for the first time or again.
#pragma once

#include "net/connection.h"
#include "net/streams/address.h"
#include "net/streams/errand.h"

namespace qiguan::net {

struct Credentials {
    std::string name;
    std::string code;
    std::string token;  // if there is one, the call resumes its game
};

class Call {
public:
    // The first two may destroy the call.
    struct Handlers {
        std::function<void(std::unique_ptr<Connection>, const std::string& token)> answered;
        std::function<void(const Hangup&)> failed;
        std::function<void()> knocked;  // the rest is up to the host; may be empty
    };

    Call(EventLoop& loop, const Address& address, Credentials credentials, const Timings& timings,
         Handlers handlers);

private:
    void connected(Result<Descriptor> socket);
    Result<void> hear(Line& line);
    Result<void> hear_greeting(Line& line);
    void give_up(const Hangup& hangup) const;

    EventLoop& loop_;
    Credentials credentials_;
    Timings timings_;
    Handlers handlers_;
    std::string nonce_;
    std::optional<std::string> host_nonce_;
    std::unique_ptr<Connection> connection_;
    Errand dialling_;
};

}  // namespace qiguan::net
