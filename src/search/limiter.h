// Time management: tells a search when it has reached a limit or been asked to stop.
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
    // `level_nodes` is the engine's node limit for SearchLimits::level. A game clock is divided among
    // `moves_left` moves, and one such part is a "share".
    Limiter(const SearchLimits& limits, std::stop_token stop, std::optional<std::uint64_t> level_nodes,
            int moves_left);

    // Cheap enough for every node: it reads the time only once in `stride` calls.
    bool spent(std::uint64_t nodes, std::uint32_t stride = 1024) {
        if (nodes >= node_limit_) spent_ = true;
        if (++calls_ >= stride) check_time_and_stop();
        return spent_;
    }

    // Sets the hard limit of this move, in shares of the clock. The default is 1.5.
    void allow_shares(double shares);
    // Whether iterative deepening should start another iteration. `patience` scales the soft time limit, so
    // that a hard move gets more of the clock.
    bool may_deepen(int next_depth, std::uint64_t nodes, double patience = 1);
    // True a few times a second.
    bool time_to_report();
    Milliseconds elapsed() const;
    std::optional<Milliseconds> time_allowed() const { return hard_time_; }

private:
    std::chrono::nanoseconds now() const;
    void check_time_and_stop();

    std::stop_token stop_;
    bool cpu_time_;
    std::chrono::nanoseconds start_;
    std::optional<Milliseconds> share_;  // of the clock, for this move
    Milliseconds longest_time_{0};       // the most that one move may take from the clock
    std::optional<Milliseconds> hard_time_;
    Milliseconds last_report_{0};
    std::uint64_t node_limit_;
    std::optional<int> depth_limit_;
    std::uint32_t calls_ = 0;
    bool spent_ = false;
};

}  // namespace qiguan::search
