// This end's check on the partner's clock. A player's time is measured by their own program, so all that can
// be checked here is the lag: how much longer they have kept this end waiting than their moves have said.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "core/os/event_loop.h"
#include "net/transport/timeouts.h"

namespace qiguan::net {

class GracePeriod {
public:
    // `ticked` is called now and then while the lag grows.
    GracePeriod(EventLoop& loop, const Timeouts& timeouts, Duration lag, std::function<void()> ticked);

    Duration lag() const { return lag_; }
    void set_waiting(bool waiting);
    // The partner's clock accounts for this much of the wait.
    void credit(Duration spent);
    void reset();

    // Whether the win may be claimed. `banked` is the partner's clock after their last move, and `shown` is
    // what it shows now. While they can still move, they have the grace period on top of their clock.
    bool is_over(Duration banked, Duration shown, bool is_connected) const;

private:
    void count_wait();

    EventLoop& loop_;
    Duration grace_;
    Duration tick_;
    Duration lag_;
    std::function<void()> ticked_;
    std::optional<std::chrono::steady_clock::time_point> since_;
    EventLoop::Subscription next_tick_;
};

}  // namespace qiguan::net
