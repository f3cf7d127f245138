// Tells a search when its budget is spent or it has been asked to stop.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>

#include "core/game/engine.h"

namespace qiguan::search {

// Belongs to the thread that made it. Helper threads watch a stop token instead.
class Limiter {
public:
    // `level_nodes` is what the engine makes of SearchLimits::level. A clock is shared among `moves_left`
    // moves.
    Limiter(const SearchLimits& limits, std::stop_token stop, std::optional<std::uint64_t> level_nodes,
            int moves_left);

    // Cheap enough for every node: it reads the time only once in `stride` calls.
    bool spent(std::uint64_t nodes, std::uint32_t stride = 1024) {
        if (nodes >= node_limit_) spent_ = true;
        if (++calls_ >= stride) look_up();
        return spent_;
    }

    // Lets one move run on to this many shares of a clock. It is 1.5 at first.
    void allow_shares(double shares);
    // Whether another iteration of a deepening search is worth starting. A hard move may ask for
    // `patience` times the usual time on a clock.
    bool may_deepen(int next_depth, std::uint64_t nodes, double patience = 1);
    // True a few times a second.
    bool time_to_report();
    Milliseconds elapsed() const;
    std::optional<Milliseconds> time_allowed() const { return hard_time_; }

private:
    std::chrono::nanoseconds now() const;
    void look_up();

    std::stop_token stop_;
    bool cpu_time_;
    std::chrono::nanoseconds start_;
    std::optional<Milliseconds> share_;  // of the clock, for this move
    Milliseconds longest_time_{0};       // that the clock can spare
    std::optional<Milliseconds> hard_time_;
    Milliseconds last_report_{0};
    std::uint64_t node_limit_;
    std::optional<int> depth_limit_;
    std::uint32_t calls_ = 0;
    bool spent_ = false;
};

}  // namespace qiguan::search
