// Time controls, and the arithmetic of a clock. Nothing here reads the time.
#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/game/engine.h"

namespace qiguan {

struct TimeControl {
    Milliseconds base{0};
    Milliseconds increment{0};
    // Canadian byo-yomi: after the main time, so many moves must be made in each period.
    Milliseconds period{0};
    int period_moves = 0;

    bool operator==(const TimeControl&) const = default;
};

// What one player's clock shows.
struct TimeLeft {
    Milliseconds time{0};
    int period_moves = 0;  // still to be made in that time; 0 during main time
};

TimeLeft after_move(const TimeControl& control, TimeLeft left, Milliseconds spent);
// Adds the limits that keep a search within the clock.
void limit_by_clock(SearchLimits& limits, const TimeControl& control, TimeLeft left);

// MINUTES+SECONDS, or MINUTES alone.
Result<TimeControl> read_time_control(std::string_view text);
std::string write_time_control(const TimeControl& control);
// "09:48" or "1:30:00", rounded up.
std::string clock_face(Milliseconds left);

}  // namespace qiguan
