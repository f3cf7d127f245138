#include "core/game/time_control.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "core/base/text.h"

namespace qiguan {

TimeLeft after_move(const TimeControl& control, TimeLeft left, Milliseconds spent) {
    left.time += control.increment - spent;
    if (control.period_moves == 0) return left;
    if (left.period_moves == 0 && left.time.count() <= 0)
        left = {left.time + control.period, control.period_moves};
    if (left.period_moves > 0 && --left.period_moves == 0) return {control.period, control.period_moves};
    return left;
}

void limit_by_clock(SearchLimits& limits, const TimeControl& control, TimeLeft left) {
    // Main time that is worth fewer byo-yomi moves than this is not worth planning with.
    constexpr int planned_moves = 20;
    const bool has_periods = control.period_moves > 0;
    const Milliseconds per_move = has_periods ? control.period / control.period_moves : control.increment;
    if (left.period_moves == 0 && (!has_periods || left.time >= per_move * planned_moves)) {
        limits.clock = std::max(left.time, Milliseconds{0});
        limits.increment = per_move;
        return;
    }
    const Milliseconds share = left.period_moves > 0 ? left.time / left.period_moves : per_move;
    const Milliseconds safe_share = std::max(share * 9 / 10, Milliseconds{1});
    limits.move_time = std::min(safe_share, limits.move_time.value_or(safe_share));
}

Result<TimeControl> read_time_control(std::string_view text) {
    constexpr double most = 10'000;
    const std::string folded = fold_width(text);
    const auto parts = split(folded, '+');
    const double minutes = parse_decimal(trim(parts[0])).value_or(-1);
    const double seconds = parts.size() == 1 ? 0 : parse_decimal(trim(parts[1])).value_or(-1);
    if (parts.size() > 2 || minutes < 0.001 || minutes > most || seconds < 0 || seconds > most)
        return fail("\"{0}\" is not a clock. Write MINUTES+SECONDS, such as 10+5.", excerpt(text));
    return TimeControl{Milliseconds(std::llround(minutes * 60'000)),
                       Milliseconds(std::llround(seconds * 1000))};
}

std::string write_time_control(const TimeControl& control) {
    return fmt::format("{:.10g}+{:.10g}", control.base.count() / 60'000.0,
                       control.increment.count() / 1000.0);
}

std::string clock_face(Milliseconds left) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(left).count();
    if (seconds < 3600) return fmt::format("{:02}:{:02}", seconds / 60, seconds % 60);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace qiguan
