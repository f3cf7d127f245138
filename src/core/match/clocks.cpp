#include "core/match/clocks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace qiguan {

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
