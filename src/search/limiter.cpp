#include "search/limiter.h"

#include <algorithm>
#include <ctime>
#include <utility>

namespace qiguan::search {
namespace {

constexpr Milliseconds report_interval{200};
constexpr Milliseconds clock_reserve{50};  // for showing, saving and sending the move

}  // namespace

Limiter::Limiter(const SearchLimits& limits, std::stop_token stop, std::optional<std::uint64_t> level_nodes,
                 int moves_left)
    : stop_(std::move(stop)),
      cpu_time_(limits.cpu_time),
      start_(now()),
      hard_time_(limits.move_time),
      node_limit_(std::min(limits.nodes.value_or(UINT64_MAX), level_nodes.value_or(UINT64_MAX))),
      depth_limit_(limits.depth) {
    if (!limits.clock) return;
    const Milliseconds usable = std::max(*limits.clock - clock_reserve, Milliseconds{1});
    share_ = usable / std::max(moves_left, 1) + limits.increment * 3 / 4;
    longest_time_ = std::min(usable / 3, limits.move_time.value_or(usable));
    allow_shares(1.5);
}

void Limiter::allow_shares(double shares) {
    if (share_)
        hard_time_ = std::min(std::chrono::duration_cast<Milliseconds>(*share_ * shares), longest_time_);
}

bool Limiter::may_deepen(int next_depth, std::uint64_t nodes, double patience) {
    if (spent(nodes, 1) || (depth_limit_ && next_depth > *depth_limit_)) return false;
    return !share_ || elapsed() < *share_ * 2 / 3 * patience;
}

bool Limiter::time_to_report() {
    const Milliseconds time = elapsed();
    if (time - last_report_ < report_interval) return false;
    last_report_ = time;
    return true;
}

Milliseconds Limiter::elapsed() const {
    return std::chrono::duration_cast<Milliseconds>(now() - start_);
}

std::chrono::nanoseconds Limiter::now() const {
    timespec time{};
    clock_gettime(cpu_time_ ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void Limiter::check_time_and_stop() {
    calls_ = 0;
    if (stop_.stop_requested() || (hard_time_ && elapsed() >= *hard_time_)) spent_ = true;
}

}  // namespace qiguan::search
