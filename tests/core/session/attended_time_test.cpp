#include "core/session/attended_time.h"

#include <chrono>

#include "tests/support/testing.h"

namespace qiguan::testing {

TEST_CASE("a clock charges the time in which its player was seen, and no other") {
    using namespace std::chrono_literals;
    Instant now = Instant() + 1h;
    AttendedTime time(10s, now);
    const auto tick = [&](Milliseconds length, Presence presence) { time.update(now += length, presence); };

    tick(500ms, {Instant::max()});
    CHECK(time.confirmed() == 9500ms);
    tick(1h, {Instant::max()});  // suspended
    CHECK(time.confirmed() == 9500ms);

    const Instant last_answer = now + 100ms;
    tick(500ms, {last_answer});
    tick(500ms, {last_answer});
    CHECK(time.shown() == 8500ms);
    CHECK(time.confirmed() == 9400ms);
    SECTION("a late answer") {
        tick(500ms, {now});
        CHECK(time.confirmed() == 8500ms);
    }
    SECTION("a connection that has dropped, and comes back") {
        for (int count = 0; count < 100; ++count) tick(500ms, {last_answer, true});
        CHECK(time.shown() == 9400ms);
        tick(500ms, {now + 200ms});
        CHECK(time.confirmed() == 9200ms);
    }
}

}  // namespace qiguan::testing
