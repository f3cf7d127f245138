#include "core/game/time_control.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <optional>

#include "core/base/text.h"

namespace qiguan {
namespace {

constexpr double most_time_units = 10'000;
constexpr double most_period_seconds = 30 * 24 * 3600;  // a slow game has one period, of days
constexpr int most_periods = 100;

// The one that is running counts.
int periods_left(const TimeControl& control, Milliseconds left) {
    return static_cast<int>((std::max(left, Milliseconds{0}) + control.period - Milliseconds{1}) /
                            control.period);
}

std::optional<Milliseconds> read_duration(std::string_view text, Milliseconds unit, double most) {
    const auto number = parse_decimal(trim(text));
    if (!number || *number < 0 || *number > most) return std::nullopt;
    return Milliseconds(std::llround(*number * static_cast<double>(unit.count())));
}

std::optional<TimeControl> parse_time_control(std::string text) {
    using namespace std::chrono_literals;
    constexpr std::string_view times_sign = "×";
    if (const std::size_t at = text.find(times_sign); at != text.npos)
        text.replace(at, times_sign.size(), 1, 'x');
    const auto parts = split(text, '+');
    const auto extra = split(parts.size() == 1 ? "0" : parts[1], 'x');
    const auto base = read_duration(parts[0], 1min, most_time_units);
    const auto seconds =
        read_duration(extra.back(), 1s, extra.size() == 1 ? most_time_units : most_period_seconds);
    if (parts.size() > 2 || extra.size() > 2 || !base || !seconds) return std::nullopt;
    if (extra.size() == 1) return *base > 0ms ? std::optional(TimeControl{*base, *seconds}) : std::nullopt;
    const int periods = parse_int(trim(extra[0])).value_or(0);
    if (periods < 1 || periods > most_periods || *seconds == 0ms) return std::nullopt;
    return TimeControl{.base = *base, .period = *seconds, .periods = periods};
}

}  // namespace

TimeLeft after_move(const TimeControl& control, TimeLeft left, Milliseconds spent) {
    left.time += control.increment - spent;
    if (control.in_periods(left.time)) return {control.period * periods_left(control, left.time)};
    if (control.period_moves == 0) return left;
    if (left.period_moves == 0 && left.time.count() <= 0)
        left = {left.time + control.period, control.period_moves};
    if (left.period_moves > 0 && --left.period_moves == 0) return {control.period, control.period_moves};
    return left;
}

void limit_by_clock(SearchLimits& limits, const TimeControl& control, TimeLeft left) {
    // Main time that is worth fewer byo-yomi moves than this is not worth planning with.
    constexpr int planned_moves = 20;
    // A Japanese period is planned as a Canadian one of a single move, so that none is ever used up.
    if (control.periods > 0) left = {time_shown(control, left.time), control.in_periods(left.time) ? 1 : 0};
    const bool has_periods = control.period_moves > 0 || control.periods > 0;
    const Milliseconds per_move =
        has_periods ? control.period / std::max(control.period_moves, 1) : control.increment;
    if (left.period_moves == 0 && (!has_periods || left.time >= per_move * planned_moves)) {
        limits.clock = std::max(left.time, Milliseconds{0});
        limits.increment = per_move;
        return;
    }
    const Milliseconds share = left.period_moves > 0 ? left.time / left.period_moves : per_move;
    const Milliseconds safe_share = std::max(share * 9 / 10, Milliseconds{1});
    limits.move_time = std::min(safe_share, limits.move_time.value_or(safe_share));
}

Milliseconds time_shown(const TimeControl& control, Milliseconds left) {
    const int waiting =
        control.in_periods(left) ? std::max(periods_left(control, left) - 1, 0) : control.periods;
    return left - control.period * waiting;
}

Result<TimeControl> read_time_control(std::string_view text) {
    if (const auto control = parse_time_control(to_lower(fold_width(text)))) return *control;
    return fail(
        "\"{0}\" is not a clock. Write 10+5 for ten minutes and five seconds a move, or 10+5x30 for ten "
        "minutes and then five byo-yomi periods of 30 seconds.",
        excerpt(text));
}

std::string write_time_control(const TimeControl& control) {
    const double minutes = control.base.count() / 60'000.0;
    if (control.periods == 0)
        return fmt::format("{:.10g}+{:.10g}", minutes, control.increment.count() / 1000.0);
    return fmt::format("{:.10g}+{}x{:.10g}", minutes, control.periods, control.period.count() / 1000.0);
}

std::string clock_face(Milliseconds left) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(left).count();
    if (seconds < 3600) return fmt::format("{:02}:{:02}", seconds / 60, seconds % 60);
    if (left >= std::chrono::days(1))
        return fmt::format("{}d {:02}:{:02}", seconds / 3600 / 24, seconds / 3600 % 24, seconds / 60 % 60);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string clock_face(const TimeControl& control, Milliseconds left) {
    const std::string face = clock_face(time_shown(control, left));
    const bool is_days_a_move = control.periods == 1 && control.period >= std::chrono::days(1);
    return control.in_periods(left) && !is_days_a_move
               ? fmt::format("{} ({})", face, periods_left(control, left))
               : face;
}

}  // namespace qiguan
