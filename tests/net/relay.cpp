#include "tests/net/relay.h"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

namespace qiguan::testing {

Relay::Relay(EventLoop& loop, net::Address host, std::uint64_t seed)
    : loop_(loop),
      host_address_(std::move(host)),
      random_(seed),
      listener_(*net::listen_at(loop, {net::Medium::socket}, nullptr)),
      calls_(loop.when_readable(listener_->socket(), [this] { accept(); })) {}

void Relay::accept() {
    auto guest = listener_->accept();
    if (!guest || refuses_calls) return;
    auto host = net::dial(host_address_, {});
    if (!host) return;
    guest_ = {std::move(guest->socket)};
    host_ = {*std::move(host)};
    guest_.readable =
        loop_.when_readable(guest_.socket.get(), [this] { read(guest_, host_, rewrite_to_host); });
    host_.readable =
        loop_.when_readable(host_.socket.get(), [this] { read(host_, guest_, rewrite_to_guest); });
}

void Relay::read(Side& from, Side& to, const Rewrite& rewrite) {
    std::array<char, 4096> buffer;
    const ssize_t got = recv(from.socket.get(), buffer.data(), buffer.size(), 0);
    if (got > 0)
        from.partial.append(buffer.data(), got);
    else
        from.readable.reset();
    for (std::size_t end = 0; (end = from.partial.find('\n')) != std::string::npos;) {
        const std::string line = from.partial.substr(0, end);
        recording += line + '\n';
        trips += std::exchange(last_sender_, &from) != &from ? 1 : 0;
        to.waiting += rewrite ? rewrite(line) : line + '\n';
        from.partial.erase(0, end + 1);
    }
    pump();
}

void Relay::pump() {
    if (held_) return;
    pass_on(guest_);
    pass_on(host_);
    if (!guest_.waiting.empty() || !host_.waiting.empty())
        next_pump_ = loop_.after({}, [this] { pump(); });
    else if (!guest_.readable || !host_.readable)
        cut(Cut::both_ends);
}

void Relay::pass_on(Side& to) {
    constexpr std::size_t largest_shred = 200;
    std::size_t count = to.waiting.size();
    if (shreds) count = random_.below(2) == 0 ? 0 : std::min(count, 1 + random_.below(largest_shred));
    if (bytes_until_cut_) count = std::min(count, *bytes_until_cut_);
    if (count > 0) {
        const ssize_t sent = send(to.socket.get(), to.waiting.data(), count, MSG_NOSIGNAL);
        if (sent < 0 && errno == EAGAIN) return;
        if (sent >= 0) count = sent;
        to.waiting.erase(0, count);
    }
    if (!bytes_until_cut_ || !to.socket) return;
    *bytes_until_cut_ -= count;
    if (*bytes_until_cut_ > 0) return;
    bytes_until_cut_.reset();
    cut(next_cut_);
}

void Relay::cut(Cut how) {
    constexpr std::size_t most_left_open = 16;
    if (how != Cut::both_ends) left_open_.push_back(std::move(host_.socket));
    if (how == Cut::silent) left_open_.push_back(std::move(guest_.socket));
    while (left_open_.size() > most_left_open) left_open_.pop_front();
    guest_ = {};
    host_ = {};
}

void Relay::cut_after(std::size_t bytes, Cut how) {
    bytes_until_cut_ = bytes;
    next_cut_ = how;
}

void Relay::start_counting_trips() {
    trips = 0;
    last_sender_ = nullptr;
}

void Relay::hold(bool held) {
    held_ = held;
    pump();
}

}  // namespace qiguan::testing
