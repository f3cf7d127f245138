// At most so many events in any span of time.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <deque>

#include "net/transport/timeouts.h"

namespace qiguan::net {

class RateLimit {
public:
    RateLimit(std::size_t most, Duration span) : most_(most), span_(span) {}

    // How long until another event would be within the limit.
    Duration wait() const {
        if (times_.size() < most_) return Duration::zero();
        return std::max(std::chrono::ceil<Duration>(times_.front() + span_ - Clock::now()), Duration::zero());
    }

    // Counts an event, and tells whether it was within the limit.
    bool count() {
        const bool within = wait() == Duration::zero();
        times_.push_back(Clock::now());
        if (times_.size() > most_) times_.pop_front();
        return within;
    }

    void forget() { times_.clear(); }

private:
    using Clock = std::chrono::steady_clock;

    std::size_t most_;
    Duration span_;
    std::deque<Clock::time_point> times_;
};

}  // namespace qiguan::net
