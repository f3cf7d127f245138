#include "net/session/grace_period.h"

#include <algorithm>
#include <utility>

namespace qiguan::net {
namespace {

constexpr int ticks_per_heartbeat = 3;

}  // namespace

GracePeriod::GracePeriod(EventLoop& loop, const Timeouts& timeouts, Duration lag,
                         std::function<void()> ticked)
    : loop_(loop),
      grace_(timeouts.grace),
      tick_(timeouts.heartbeat / ticks_per_heartbeat),
      lag_(lag),
      ticked_(std::move(ticked)) {}

// A tick that comes late means that this program was frozen, which is not the partner's doing.
void GracePeriod::count_wait() {
    if (!since_) return;
    const auto now = std::chrono::steady_clock::now();
    lag_ += std::min(std::chrono::round<Duration>(now - *since_), 2 * tick_);
    since_ = now;
}

void GracePeriod::set_waiting(bool waiting) {
    count_wait();
    if (!waiting) {
        since_.reset();
        next_tick_.reset();
    } else if (!next_tick_) {
        since_ = std::chrono::steady_clock::now();
        next_tick_ = loop_.after(tick_, [this] {
            next_tick_.reset();
            set_waiting(true);
            ticked_();
        });
    }
}

void GracePeriod::credit(Duration spent) {
    count_wait();
    lag_ = std::max(lag_ - spent, Duration::zero());
}

void GracePeriod::reset() {
    set_waiting(false);
    lag_ = Duration::zero();
}

bool GracePeriod::is_over(Duration banked, Duration shown, bool is_connected) const {
    return lag_ > grace_ + (is_connected ? banked : banked - shown);
}

}  // namespace qiguan::net
