// The club's connections. It accepts them, reads their lines in turn, and dismisses those that break a limit.
// What is sent to them is held back until `release`, which the server calls once it has stored the changes.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "net/club/line_socket.h"
#include "net/club/protocol.h"
#include "net/transport/stream.h"

namespace qiguan::club {

struct Member;

// A peer lasts at least until the next `release`.
struct Peer {
    LineSocket socket;
    uid_t account = 0;  // as the kernel reports it

    // The server's.
    Member* member = nullptr;
    bool is_owner = false;
    Number open_game = 0;

    // The gateway's.
    bool is_admitted = false;
    bool is_leaving = false;
    std::uint32_t awaited_events = 0;
    EventLoop::Subscription deadline;
};

// Whether a dismissed program should connect again by itself.
enum class Comeback : std::uint8_t { never, later };

class Gateway {
public:
    struct Handlers {
        std::function<void(Peer&, FieldReader&)> on_line;
        std::function<void(Peer&)> on_leave;  // of an admitted peer, once
        std::function<void()> on_idle;        // all that was ready has been read
    };

    Gateway(EventLoop& loop, std::unique_ptr<net::Listener> listener, const Limits& limits,
            Handlers handlers);

    void admit(Peer& peer);
    void send(Peer& peer, std::string_view lines);
    // Replaces whatever the peer has not been sent with the reason, and ends the connection.
    void dismiss(Peer& peer, const Message& why, Comeback comeback = Comeback::never);
    void dismiss_all(const Message& why);
    // Writes what was held. Returns whether `on_leave` was called, which may have brought more to store.
    bool release();

private:
    void serve();
    void accept(Descriptor socket);
    void read_from(Peer& peer);
    void hang_up(Peer& peer);
    void watch(Peer& peer, std::uint32_t events);

    EventLoop& loop_;
    std::unique_ptr<net::Listener> listener_;
    Limits limits_;
    Handlers handlers_;
    // The event loop polls all its descriptors at every turn, so the thousands here count as this one.
    Descriptor epoll_;
    EventLoop::Subscription ready_;
    std::map<int, Peer> peers_;  // by descriptor
    std::set<int> to_release_;
    std::map<uid_t, std::size_t> unadmitted_;
};

}  // namespace qiguan::club
