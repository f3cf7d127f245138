// Accepts every connection to a host, and admits only the one that should play. Clients are served side by
// side and for a limited time, so a silent or a faulty one holds up nobody.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "net/protocol/key_exchange.h"
#include "net/transport/stream.h"

namespace qiguan::net {

// Somebody who asks to join.
struct JoinRequest {
    std::uint64_t id = 0;
    std::string name;  // by their own word
    Message origin;
    Message check_words;
};

class ServerHandshake {
public:
    struct Invitation {
        Advertisement advertisement;
        std::string code;  // may be empty
        // May move the handshake to a new owner, but must not destroy it.
        std::function<void(SecureLink, const std::string& name)> admitted;
        // The join requests have changed. The remark, if any, says who was turned away and why.
        std::function<void(const Message& remark)> changed;
    };

    struct Reservation {
        // The password for a rejoin or an upgrade, or an empty one if there is none.
        std::function<std::string(Purpose)> password;
        std::function<void(SecureLink)> returned;
    };

    static Result<std::unique_ptr<ServerHandshake>> open(EventLoop& loop, const Address& address,
                                                         const Timeouts& timeouts);

    Listener& listener() { return *listener_; }

    // Before the game: anybody may ask.
    void invite(Invitation invitation, Listener::Report report);
    // The one that has waited longest for the host's answer.
    std::optional<JoinRequest> join_request() const;
    void answer(std::uint64_t id, bool admitted);

    // During the game: only the partner gets in.
    void reserve(Reservation reservation, Listener::Report report);

private:
    struct Client {
        enum class Stage : std::uint8_t {
            silent,
            awaiting_proof,
            gave_code,
            awaiting_name,
            awaiting_approval
        };

        JoinRequest join_request;
        SecureLink link;  // only its connection, until the proof has been checked
        EventLoop::Subscription deadline;
        Stage stage = Stage::silent;
        std::optional<KeyExchange> exchange;
        std::string commitment;  // to its share
        std::string proof;
    };

    ServerHandshake(EventLoop& loop, const Timeouts& timeouts);

    void accept();
    void set_deadline(Client& client);
    void closed(Client& client, const Hangup& hangup);
    Result<void> hear(Client& client, FieldReader& line);
    Result<void> hear_greeting(Client& client, FieldReader& line);
    Result<void> hear_proof(Client& client, FieldReader& line);
    Result<void> hear_name(Client& client, FieldReader& line);
    std::string password_for(Purpose purpose) const;
    std::optional<Goodbye> objection_to(Purpose purpose) const;
    void check_next_code();
    void finish_exchange(Client& client);
    void admit(Client& client);
    void turn_away(Client& client, std::optional<Goodbye> goodbye, const Message& remark = {});
    SecureLink release(Client& client);

    EventLoop& loop_;
    Timeouts timeouts_;
    std::unique_ptr<Listener> listener_;
    EventLoop::Subscription calls_;
    Listener::Report report_;
    std::list<Client> clients_;
    std::uint64_t last_id_ = 0;
    std::optional<Invitation> invitation_;
    std::optional<Reservation> reservation_;
    EventLoop::Subscription penalty_;  // one for all callers, so that guessing side by side gains nothing
    RateLimit check_word_draws_;       // or a caller could try until it got the words that it wanted
};

}  // namespace qiguan::net
