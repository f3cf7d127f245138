#include "core/game/time_control.h"

#include <chrono>
#include <string>

#include "tests/support/testing.h"

namespace qiguan {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a clock is read as people type it, and written in one way") {
    const auto spelt = [](const std::string& typed) {
        const auto control = read_time_control(typed);
        return control ? write_time_control(*control) : "refused";
    };
    CHECK(spelt("10") == "10+0");
    CHECK(spelt("0.5+2.5") == "0.5+2.5");
    for (const char* typed : {"10+5x30", "10 + 5 X 30", "１０＋５×３０"}) CHECK(spelt(typed) == "10+5x30");
    CHECK(spelt("0+3x10") == "0+3x10");
    for (const char* typed : {"", "0", "0+5", "10+0x30", "10+5x0", "10+5x", "10+x30", "10+1.5x30", "10+5x3x2",
                              "10+101x30", "5x30", "-1+5x30", "10+5+1"})
        CHECK(spelt(typed) == "refused");
}

TEST_CASE("a move within a byo-yomi period costs nothing, and each overrun uses one up") {
    const TimeControl control = *read_time_control("1+3x30");
    Milliseconds left = control.starting_time();
    const auto face_after = [&](Milliseconds spent) {
        left = after_move(control, {left}, spent).time;
        return clock_face(control, left);
    };
    CHECK(clock_face(control, left) == "01:00");
    CHECK(clock_face({.period = std::chrono::days(3), .periods = 1}, std::chrono::hours(47) + 30min) ==
          "1d 23:30");
    CHECK(face_after(50s) == "00:10");
    CHECK(face_after(25s) == "00:30 (3)");
    CHECK(face_after(29'999ms) == "00:30 (3)");
    CHECK(clock_face(control, left - 33s) == "00:27 (2)");
    CHECK(face_after(61s) == "00:30 (1)");
    CHECK(left == 30s);
    CHECK(clock_face(control, 0s) == "00:00 (0)");
}

TEST_CASE("a search in byo-yomi stays within the period that is running") {
    const TimeControl control = *read_time_control("30+3x10");
    const auto limits_at = [&](Milliseconds left) {
        SearchLimits limits;
        limit_by_clock(limits, control, {left});
        return limits;
    };
    CHECK(limits_at(control.starting_time()).clock == 30min);
    CHECK(limits_at(30s).move_time == 9s);
    CHECK(limits_at(24s).move_time == 3600ms);
}

}  // namespace
}  // namespace qiguan
