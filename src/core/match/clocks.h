// A pair of game clocks with an increment.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/game/engine.h"

namespace qiguan {

struct TimeControl {
    Milliseconds base{0};
    Milliseconds increment{0};

    bool operator==(const TimeControl&) const = default;
};

// MINUTES+SECONDS, or MINUTES alone.
Result<TimeControl> read_time_control(std::string_view text);
std::string write_time_control(const TimeControl& control);
// "09:48" or "1:30:00", rounded up.
std::string clock_face(Milliseconds left);

class Clocks {
public:
    explicit Clocks(Milliseconds each) : left_{each, each} {}

    // Never negative.
    Milliseconds left(Seat seat) const;
    std::optional<Seat> running() const { return running_; }

    void set(Seat seat, Milliseconds left);
    // Runs one seat's clock, or neither.
    void run(std::optional<Seat> seat);

private:
    PerSeat<Milliseconds> left_;
    std::optional<Seat> running_;
    std::chrono::steady_clock::time_point since_;
};

}  // namespace qiguan
