#include "core/session/attended_time.h"

#include <algorithm>

namespace qiguan {
namespace {

constexpr Milliseconds longest_tick = AttendedTime::tick * 3 / 2;

Milliseconds never_negative(Instant::duration time) {
    return std::max(std::chrono::ceil<Milliseconds>(time), Milliseconds{0});
}

}  // namespace

void AttendedTime::update(Instant now, Presence presence) {
    if (now - updated_ > longest_tick) charged_until_ += now - updated_;
    updated_ = now;
    const Instant seen = std::clamp(presence.last_seen, charged_until_, now);
    left_ -= seen - charged_until_;
    charged_until_ = presence.away ? now : seen;
}

Milliseconds AttendedTime::confirmed() const {
    return never_negative(left_);
}

Milliseconds AttendedTime::shown() const {
    return never_negative(left_ - (updated_ - charged_until_));
}

}  // namespace qiguan
