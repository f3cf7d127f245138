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
    // After the main time comes byo-yomi of one kind or the other, or none.
    Milliseconds period{0};
    int period_moves = 0;  // Canadian: so many moves must be made in each period
    int periods = 0;       // Japanese: a move is free within a period, and so many may be overrun

    // A clock is one number: the time until its flag falls. That includes the Japanese periods.
    Milliseconds starting_time() const { return base + period * periods; }
    bool in_periods(Milliseconds left) const { return periods > 0 && left <= period * periods; }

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

// What is left of the main time, or else of the Japanese period that is running.
Milliseconds time_shown(const TimeControl& control, Milliseconds left);

// MINUTES+SECONDS, MINUTES+PERIODSxSECONDS, or MINUTES alone.
Result<TimeControl> read_time_control(std::string_view text);
std::string write_time_control(const TimeControl& control);
// "09:48" or "1:30:00", rounded up.
std::string clock_face(Milliseconds left);
// The same, and in byo-yomi the periods that are left: "00:27 (3)".
std::string clock_face(const TimeControl& control, Milliseconds left);

}  // namespace qiguan
