// Stands between a guest and a host, and does to their stream what a bad radio or an attacker would.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "core/base/random.h"
#include "net/transport/stream.h"

namespace qiguan::testing {

class Relay {
public:
    enum class Cut : std::uint8_t {
        both_ends,   // both are told at once
        guest_only,  // the host does not notice
        silent,      // neither does
    };
    // Gives what is passed on in place of a line, with its newlines.
    using Rewrite = std::function<std::string(const std::string& line)>;

    Relay(EventLoop& loop, net::Address host, std::uint64_t seed);

    const net::Address& address() const { return listener_->address(); }

    void cut(Cut how);
    void cut_after(std::size_t bytes, Cut how);
    bool cut_is_due() const { return bytes_until_cut_.has_value(); }
    // While it is held nothing passes, so what both ends send meanwhile will cross.
    void hold(bool held);
    void start_counting_trips();

    bool shreds = false;  // into pieces of random size, at random turns of the loop
    bool refuses_calls = false;
    Rewrite rewrite_to_guest;
    Rewrite rewrite_to_host;
    std::string recording;  // of every line, in both directions
    int trips = 0;          // counts the runs of lines that went one way

private:
    struct Side {
        Descriptor socket;
        EventLoop::Subscription readable;
        std::string partial;  // the start of a line that it sent
        std::string waiting;  // to be written to it
    };

    void accept();
    void read(Side& from, Side& to, const Rewrite& rewrite);
    void pump();
    void pass_on(Side& to);

    EventLoop& loop_;
    net::Address host_address_;
    Random random_;
    std::unique_ptr<net::Listener> listener_;
    EventLoop::Subscription calls_;
    EventLoop::Subscription next_pump_;
    Side guest_;
    Side host_;
    std::list<Descriptor> left_open_;
    std::optional<std::size_t> bytes_until_cut_;
    Cut next_cut_ = Cut::both_ends;
    bool held_ = false;
    const Side* last_sender_ = nullptr;
};

}  // namespace qiguan::testing
