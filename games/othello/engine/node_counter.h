// Counts one thread's nodes, and knows when that thread must give up.
#pragma once

#include <cstdint>
#include <stop_token>

#include "search/limiter.h"

namespace qiguan::othello {

class Effort {
public:
    // Never gives up.
    Effort() = default;
    // For the thread that owns the budget.
    explicit Effort(search::Limiter& limiter) : limiter_(&limiter) {}
    // For a helper thread.
    explicit Effort(std::stop_token stop) : stop_(std::move(stop)) {}

    void count_node() { ++nodes_; }
    std::uint64_t nodes() const { return nodes_; }

    // Looks at the limits. Once it has been true, every score that a search returns is worthless.
    bool must_stop() {
        return stopped_ = limiter_ ? limiter_->spent(nodes_, stride) : stop_.stop_requested();
    }
    bool stopped() const { return stopped_; }

private:
    static constexpr std::uint32_t stride = 64;

    search::Limiter* limiter_ = nullptr;
    std::stop_token stop_;
    std::uint64_t nodes_ = 0;
    bool stopped_ = false;
};

}  // namespace qiguan::othello
