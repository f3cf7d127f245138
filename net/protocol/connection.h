// Lines over a stream, with limits, and a reason whenever it closes. After the handshake they are encrypted,
// and there are heartbeats.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/os/event_loop.h"
#include "net/crypto/cipher.h"
#include "net/protocol/field_reader.h"
#include "net/protocol/rate_limit.h"

namespace qiguan::net {

// Why one end hangs up on the other.
enum class Goodbye : std::uint8_t {
    left,      // the player quit
    fault,     // the other end broke the protocol or the rules
    declined,  // the host said no
    code,      // the wrong one
    no_code,   // the guest has one, and the host has not
    busy,      // the game has its two players
    stranger,  // the key is another game's
    replaced,  // the same guest called again
    outdated,  // this end resumed from the save of an earlier game of the series
    diverged,  // the two saves hold different moves
    claimed,   // this end has claimed the win on time
};

struct Hangup {
    std::optional<Goodbye> goodbye;  // none if the stream just died
    Message why;
};

class Connection {
public:
    // Any of them may destroy the connection, or hand it on.
    struct Handlers {
        std::function<Result<void>(FieldReader&)> line;  // a failure is a fault, and ends the connection
        std::function<void(const Hangup&)> closed;
    };

    Connection(EventLoop& loop, Descriptor socket, const Timeouts& timeouts);

    void hand_to(Handlers handlers) { handlers_ = std::move(handlers); }

    // Every later line, in either direction, is encrypted.
    void secure(std::unique_ptr<Cipher> cipher);

    // Never calls a handler: a stream that has failed is noticed by reading.
    void send(const Fields& line) { send_all({line}); }
    void send_all(const std::vector<Fields>& lines);
    // Says why and closes, without calling a handler.
    void close(Goodbye goodbye, const Message& fault = {});
    // A quick game is no flood: the lines so far have moved it on, and no longer count.
    void made_progress() { flood_.forget(); }

private:
    void read();
    Result<void> receive(std::string_view frame);
    Result<void> dispatch(std::string_view text);
    void flush();
    void await_line();
    void end(const Hangup& hangup);
    void shut();

    EventLoop& loop_;
    Descriptor socket_;
    Timeouts timeouts_;
    Handlers handlers_;
    std::unique_ptr<Cipher> cipher_;
    std::string incoming_;
    std::string outgoing_;
    RateLimit flood_;
    std::shared_ptr<bool> open_ = std::make_shared<bool>();
    EventLoop::Subscription readable_;
    EventLoop::Subscription writable_;
    EventLoop::Subscription heartbeat_;
    EventLoop::Subscription silence_;
};

// In words for the one who is hung up on.
Message goodbye_text(Goodbye goodbye);
Failure flood_failure();

}  // namespace qiguan::net
