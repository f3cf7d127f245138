#include "core/match/clocks.h"

#include <algorithm>

namespace qiguan {

Milliseconds Clocks::left(Seat seat) const {
    if (running_ != seat) return left_[seat];
    const auto used = std::chrono::duration_cast<Milliseconds>(std::chrono::steady_clock::now() - since_);
    return std::max(left_[seat] - used, Milliseconds{0});
}

void Clocks::set(Seat seat, Milliseconds left) {
    left_[seat] = left;
    if (running_ == seat) since_ = std::chrono::steady_clock::now();
}

void Clocks::run(std::optional<Seat> seat) {
    if (seat == running_) return;
    if (running_) left_[*running_] = left(*running_);
    running_ = seat;
    since_ = std::chrono::steady_clock::now();
}

}  // namespace qiguan
