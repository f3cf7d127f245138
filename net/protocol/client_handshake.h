// The guest's half of the handshake: dials a host, and agrees on keys with it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/os/detached_task.h"
#include "net/protocol/key_exchange.h"
#include "net/transport/address.h"

namespace qiguan::net {

class ClientHandshake {
public:
    // Either may destroy the handshake.
    struct Handlers {
        std::function<void(SecureLink)> secured;
        std::function<void(const Hangup&)> failed;
    };

    ClientHandshake(EventLoop& loop, Address address, Purpose purpose, std::string_view password,
                    const Timeouts& timeouts, Handlers handlers);

private:
    enum class Stage : std::uint8_t { awaiting_share, awaiting_proof, telling_old_host };

    void start_dialling();
    void connected(Result<Descriptor> socket);
    Result<void> hear_share(FieldReader& line);
    Result<void> hear_proof(FieldReader& line);
    void give_up(Hangup hangup) const;

    EventLoop& loop_;
    Address address_;
    Timeouts timeouts_;
    Handlers handlers_;
    std::string session_id_ = random_hex(nonce_bytes);
    KeyExchange exchange_;
    Stage stage_ = Stage::awaiting_share;
    std::unique_ptr<Connection> connection_;
    EventLoop::Subscription redial_;
    std::optional<DetachedTask> dialling_;
};

}  // namespace qiguan::net
