// Counts one thread's nodes, and tells it when to stop.
#pragma once

#include <cstdint>
#include <stop_token>
#include <utility>

#include "search/limiter.h"

namespace qiguan::othello {

class NodeCounter {
public:
    // Never stops.
    NodeCounter() = default;
    // For the main thread.
    explicit NodeCounter(search::Limiter& limiter) : limiter_(&limiter) {}
    // For a helper thread.
    explicit NodeCounter(std::stop_token stop) : stop_(std::move(stop)) {}

    void count_node() { ++nodes_; }
    std::uint64_t nodes() const { return nodes_; }

    // Checks the limits. Once it has returned true, the scores that the search returns are meaningless.
    bool must_stop() {
        spent_ = limiter_ ? limiter_->spent(nodes_, stride) : stop_.stop_requested();
        return stopped();
    }
    bool stopped() const { return spent_ || interrupted_; }

    // An interruption is a stop that ends once the search has unwound far enough.
    void set_interrupted(bool interrupted) { interrupted_ = interrupted; }

private:
    static constexpr std::uint32_t stride = 64;

    search::Limiter* limiter_ = nullptr;
    std::stop_token stop_;
    std::uint64_t nodes_ = 0;
    bool spent_ = false;
    bool interrupted_ = false;
};

}  // namespace qiguan::othello
