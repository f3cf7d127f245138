// Accepts every connection to a host, and admits only the one that should play. Clients are served side by
// side and for a limited time, so a silent or a faulty one holds up nobody.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "net/protocol/connection.h"
#include "net/transport/stream.h"

namespace qiguan::net {

// Somebody who asks to join.
struct JoinRequest {
    std::uint64_t id = 0;
    std::string name;  // by their own word
    Message origin;
};

class ServerHandshake {
public:
    struct Invitation {
        Advertisement advertisement;
        std::string code;  // may be empty
        // May move the handshake to a new owner, but must not destroy it.
        std::function<void(std::unique_ptr<Connection>, const std::string& name)> admitted;
        // The join requests have changed. The remark, if any, says who was turned away and why.
        std::function<void(const Message& remark)> changed;
    };
    using Returned = std::function<void(std::unique_ptr<Connection>)>;

    static Result<std::unique_ptr<ServerHandshake>> open(EventLoop& loop, const Address& address,
                                                         const Timeouts& timeouts);

    Listener& listener() { return *listener_; }

    // Before the game: anybody may ask.
    void invite(Invitation invitation, Listener::Report report);
    // The one that has waited longest for the host's answer.
    std::optional<JoinRequest> join_request() const;
    void answer(std::uint64_t id, bool admitted);

    // During the game: only the holder of the token gets in.
    void reserve(std::string token, Returned returned, Listener::Report report);

private:
    struct Client {
        enum class Stage : std::uint8_t { silent, gave_code, awaiting_approval };

        JoinRequest join_request;
        std::unique_ptr<Connection> connection;
        std::string nonce;
        EventLoop::Subscription deadline;
        Stage stage = Stage::silent;
        std::string code;
    };

    ServerHandshake(EventLoop& loop, const Timeouts& timeouts) : loop_(loop), timeouts_(timeouts) {}

    void accept();
    Result<void> hear(Client& client, FieldReader& line);
    void hear_join(Client& client);
    void hear_resume(Client& client, const std::string& nonce, const std::string& proof);
    void check_next_code();
    void admit(Client& client);
    void turn_away(Client& client, std::optional<Goodbye> goodbye, const Message& remark = {});
    std::unique_ptr<Connection> release(Client& client);

    EventLoop& loop_;
    Timeouts timeouts_;
    std::unique_ptr<Listener> listener_;
    EventLoop::Subscription calls_;
    Listener::Report report_;
    std::list<Client> clients_;
    std::uint64_t last_id_ = 0;
    std::optional<Invitation> invitation_;
    EventLoop::Subscription penalty_;  // one for all callers, so that guessing side by side gains nothing
    std::string token_;
    Returned returned_;
};

}  // namespace qiguan::net
