// The players' clocks, of which at most one runs.
#pragma once

#include <chrono>
#include <optional>

#include "core/game/engine.h"

namespace qiguan {

class Clocks {
public:
    explicit Clocks(Milliseconds each) : left_{each, each, each, each} {}

    // Never negative.
    Milliseconds left(Seat seat) const;
    std::optional<Seat> running() const { return running_; }

    void set(Seat seat, Milliseconds left);
    // Runs one seat's clock, or none.
    void run(std::optional<Seat> seat);

private:
    PerSeat<Milliseconds> left_;
    std::optional<Seat> running_;
    std::chrono::steady_clock::time_point since_;
};

}  // namespace qiguan
