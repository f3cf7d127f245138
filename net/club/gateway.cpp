#include "net/club/gateway.h"

#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "core/base/fields.h"
#include "core/base/limits.h"

namespace qiguan::club {
namespace {

constexpr int accepts_per_turn = 16;
constexpr std::size_t events_per_turn = 512;
constexpr rlim_t descriptors_for_files = 64;

std::string farewell_line(const Message& why, Comeback comeback) {
    return line_of("bye", comeback == Comeback::later ? "later" : "never", why);
}

// Takes all the descriptors that the system allows.
std::size_t possible_connections() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    return files.rlim_cur - std::min(files.rlim_cur, descriptors_for_files);
}

}  // namespace

Gateway::Gateway(EventLoop& loop, std::unique_ptr<net::Listener> listener, const Limits& limits,
                 Handlers handlers)
    : loop_(loop),
      listener_(std::move(listener)),
      limits_(limits),
      handlers_(std::move(handlers)),
      epoll_(epoll_create1(EPOLL_CLOEXEC)),
      ready_(loop.when_readable(epoll_.get(), [this] { serve(); })) {
    limits_.connections = std::min(limits_.connections, possible_connections());
    listen(listener_->socket(), SOMAXCONN);  // after a restart, everybody comes back at once
    epoll_event event{.events = EPOLLIN, .data = {.fd = listener_->socket()}};
    epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, listener_->socket(), &event);
}

void Gateway::serve() {
    std::array<epoll_event, events_per_turn> events;
    const int count = epoll_wait(epoll_.get(), events.data(), events.size(), 0);
    for (const epoll_event& event : std::span(events).first(std::max(count, 0))) {
        const int descriptor = event.data.fd;
        if (descriptor != listener_->socket()) {
            to_release_.insert(descriptor);
            if ((event.events & ~EPOLLOUT) != 0) read_from(peers_.at(descriptor));
            continue;
        }
        for (int accepted = 0; accepted < accepts_per_turn; ++accepted) {
            Descriptor socket(accept4(descriptor, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
            if (!socket) break;
            accept(std::move(socket));
        }
    }
    handlers_.on_idle();
}

void Gateway::accept(Descriptor socket) {
    ucred caller{};
    socklen_t size = sizeof caller;
    if (getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &caller, &size) != 0) return;
    LineSocket lines(std::move(socket));
    const bool is_full = peers_.size() >= limits_.connections;
    if (is_full || unadmitted_[caller.uid] >= limits_.silent_connections) {
        const Message why = is_full ? msg("The club is full: it takes {0} connections.", limits_.connections)
                                    : msg("This account has {0} connections that have not entered the club, "
                                          "which is the limit.",
                                          limits_.silent_connections);
        lines.queue(farewell_line(why, Comeback::later));
        lines.flush();
        return;
    }
    const int descriptor = lines.descriptor();
    Peer& peer = peers_.emplace(descriptor, Peer{std::move(lines), caller.uid}).first->second;
    ++unadmitted_[peer.account];
    watch(peer, EPOLLIN);
    peer.deadline = loop_.after(limits_.greeting, [this, &peer] {
        dismiss(peer, msg("No greeting came within {0} seconds.", limits_.greeting.count() / 1000.0),
                Comeback::later);
        handlers_.on_idle();
    });
    read_from(peer);
}

void Gateway::read_from(Peer& peer) {
    if (peer.is_leaving) return;
    if (!peer.socket.receive()) return hang_up(peer);
    while (!peer.is_leaving) {
        const auto line = peer.socket.next_line();
        if ((line ? line->size() : peer.socket.unparsed_bytes()) > limits::wire_line_bytes)
            return dismiss(peer, msg("A line may be at most {0} bytes long.", limits::wire_line_bytes));
        if (!line) return;
        auto fields = decode_fields(*line);
        if (!fields) return dismiss(peer, fields.error());
        FieldReader reader(*std::move(fields));
        handlers_.on_line(peer, reader);
    }
}

void Gateway::admit(Peer& peer) {
    peer.is_admitted = true;
    peer.deadline.reset();
    --unadmitted_[peer.account];
}

void Gateway::send(Peer& peer, std::string_view lines) {
    if (peer.is_leaving) return;
    peer.socket.queue(lines);
    to_release_.insert(peer.socket.descriptor());
}

void Gateway::dismiss(Peer& peer, const Message& why, Comeback comeback) {
    if (peer.is_leaving) return;
    hang_up(peer);
    peer.socket.queue(farewell_line(why, comeback));
}

void Gateway::dismiss_all(const Message& why) {
    for (auto& [descriptor, peer] : peers_) dismiss(peer, why, Comeback::later);
}

void Gateway::hang_up(Peer& peer) {
    peer.is_leaving = true;
    peer.socket.drop_unsent();
    to_release_.insert(peer.socket.descriptor());
    // Writing to a socket that is shut down fails, and `release` then closes it.
    peer.deadline = loop_.after(limits_.farewell, [this, descriptor = peer.socket.descriptor()] {
        shutdown(descriptor, SHUT_RDWR);
        to_release_.insert(descriptor);
        handlers_.on_idle();
    });
}

void Gateway::watch(Peer& peer, std::uint32_t events) {
    if (events == peer.awaited_events) return;
    epoll_event event{.events = events, .data = {.fd = peer.socket.descriptor()}};
    const bool is_new = std::exchange(peer.awaited_events, events) == 0;
    epoll_ctl(epoll_.get(), is_new ? EPOLL_CTL_ADD : EPOLL_CTL_MOD, peer.socket.descriptor(), &event);
}

bool Gateway::release() {
    std::vector<std::pair<Peer*, bool>> leavers;  // and whether they are done with
    for (const int descriptor : std::exchange(to_release_, {})) {
        Peer& peer = peers_.at(descriptor);
        const bool has_gone = !peer.socket.flush();
        if (peer.socket.unsent_bytes() > limits_.unread_bytes)
            dismiss(peer, msg("More than {0} KiB went unread.", limits_.unread_bytes / 1024),
                    Comeback::later);
        peer.is_leaving |= has_gone;
        const bool has_more = peer.socket.unsent_bytes() > 0 && !has_gone;
        if (has_more || !peer.is_leaving)
            watch(peer, (peer.is_leaving ? 0U : EPOLLIN) | (has_more ? EPOLLOUT : 0U));
        if (peer.is_leaving) leavers.emplace_back(&peer, !has_more);
    }
    bool has_told = false;
    for (const auto& [peer, is_done] : leavers) {
        if (std::exchange(peer->is_admitted, false)) {
            ++unadmitted_[peer->account];
            handlers_.on_leave(*peer);
            has_told = true;
        }
        if (!is_done) continue;
        const int descriptor = peer->socket.descriptor();
        --unadmitted_[peer->account];
        to_release_.erase(descriptor);
        peers_.erase(descriptor);
    }
    return has_told;
}

}  // namespace qiguan::club
