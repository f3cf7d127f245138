#include "core/formats/gtp.h"

#include <chrono>
#include <deque>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "tests/support/scripted_channel.h"
#include "tests/support/testing.h"

namespace qiguan::gtp {
namespace {

using namespace std::chrono_literals;

// The replies, with a bar for each line ending.
std::string gtp_replies(std::deque<std::string> script) {
    testing::ScriptedChannel channel(std::move(script));
    Server server(channel, {}, 1s);
    server.add("echo", 1, [](const Arguments& words) -> Reply { return std::string(words[0]); });
    server.add("verse", 0, [](const Arguments&) -> Reply { return "\none\n\ntwo\n"; });
    server.run();
    return join(channel.written(), "|");
}

SearchLimits budget_after(std::deque<std::string> script, Seat seat = Seat::first,
                          const SearchLimits& given = {}) {
    testing::ScriptedChannel channel(std::move(script));
    Server server(channel, given, 700ms);
    server.run();
    return server.limits(seat);
}

TEST_CASE("GTP answers the administrative commands") {
    CHECK(gtp_replies({"protocol_version", "name", "version"}) == "= 2||= qiguan||= 1.0.0|");
    CHECK(gtp_replies({"known_command echo", "known_command fly"}) == "= true||= false|");
    CHECK(
        gtp_replies({"list_commands"}).starts_with("= echo|kata-list_time_settings|kata-time_settings|kgs-"));
    CHECK(gtp_replies({"quit", "name"}) == "= |");
}

TEST_CASE("GTP repeats ids and skips comments, blanks and control characters") {
    CHECK(gtp_replies({"", " \t", "# note", "12\tECHO  h\x01i # there\r"}) == "=12 hi|");
    CHECK(gtp_replies({"7 fly", "8", "echo"}) == "?7 unknown command||?8 unknown command||? syntax error|");
    CHECK(gtp_replies({"verse"}) == "= |one|two|");
}

TEST_CASE("GTP time commands become a budget") {
    CHECK(budget_after({}).move_time == 700ms);
    CHECK(!budget_after({}, Seat::first, {.level = 3}).move_time);
    CHECK(budget_after({"time_settings 60 0 0"}).clock == 60s);
    CHECK(budget_after({"time_settings 600 30 5"}).increment == 6s);
    CHECK(budget_after({"time_settings 0 10 5"}).move_time == 1800ms);
    CHECK(budget_after({"time_settings 0 1 0", "time_left b 0 0"}).move_time == 700ms);
    CHECK(budget_after({"time_settings 60 0 0", "time_left W 2.5 0"}, Seat::second).clock == 2500ms);
    CHECK(budget_after({"time_settings 60 0 0", "time_left W 2.5 0"}, Seat::first).clock == 60s);
    CHECK(budget_after({"time_settings 60 30 5", "time_left black 4 2"}).move_time == 1800ms);
    CHECK(gtp_replies({"time_left green 1 0", "time_settings 1 x 0"}) == "? syntax error||? syntax error|");
}

TEST_CASE("a clock runs from main time into byo-yomi by itself") {
    const TimeControl control{.base = 1s, .period = 10s, .period_moves = 2};
    TimeLeft left{control.base};
    const auto share_after = [&](Milliseconds spent) {
        left = after_move(control, left, spent);
        SearchLimits limits;
        limit_by_clock(limits, control, left);
        return limits.move_time;
    };
    CHECK(share_after(3s) == 7200ms);
    CHECK(share_after(1s) == 4500ms);
}

}  // namespace
}  // namespace qiguan::gtp
