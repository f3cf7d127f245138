#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "games/go/engine/uct.h"
#include "tests/games/go/support.h"
#include "tests/support/scripted_channel.h"

namespace qiguan::go {
namespace {

// The replies, with | between them.
std::string gtp_replies(std::string_view commands) {
    const auto lines = split(commands, '|');
    testing::ScriptedChannel channel({lines.begin(), lines.end()},
                                     {{"game.sgf", "(;SZ[5]KM[2]AB[aa];W[ba];B[ee];W[ab])"}});
    kind().serve(channel, *uct_engine().create({}), {}, {.nodes = 100});
    std::vector<std::string> replies;
    for (const std::string& line : channel.written())
        if (!trim(line).empty()) replies.emplace_back(trim(line));
    return join(replies, "|");
}

TEST_CASE("gtp: moves, undo and errors") {
    CHECK(gtp_replies("boardsize 25|boardsize 5|undo|play b a1|play w a1|play b t19|play x a1|play b "
                      "b1|undo|play w b1") ==
          "? unacceptable size|=|? cannot undo|=|? illegal move|? illegal move|? syntax error|=|=|=");
    CHECK(gtp_replies("boardsize 5|play b pass|play w pass|genmove b|undo") == "=|=|=|= C3|=");
}

TEST_CASE("gtp: a ko binds only the side whose turn it is") {
    CHECK(gtp_replies("boardsize 5|play b a2|play w b2|play w a1|play w c1|play b b1|play w a1|play b a1") ==
          "=|=|=|=|=|=|? illegal move|=");
}

TEST_CASE("gtp: handicap") {
    CHECK(gtp_replies("fixed_handicap 10|fixed_handicap 2|fixed_handicap 2|undo|play w q16") ==
          "? invalid number of stones|= Q16 D4|? board not empty|? cannot undo|? illegal move");
    CHECK(
        gtp_replies("set_free_handicap a1 a1|set_free_handicap a1 pass|set_free_handicap a1 b2|play w b2") ==
        "? bad vertex list|? bad vertex list|=|? illegal move");
    CHECK(gtp_replies("boardsize 7|place_free_handicap 9") == "=|= C5 E5 C3 E3");
}

TEST_CASE("gtp: loadsgf and the final count") {
    CHECK(gtp_replies("loadsgf none|loadsgf game.sgf|captures w|loadsgf game.sgf 3|captures w") ==
          "? cannot load file|= black|= 1|= white|= 0");
    CHECK(gtp_replies("boardsize 5|komi 0.5|set_free_handicap b1 b2 b3 b4 b5 a3 c3 d1 d2 d3 d4 d5|play w e3|"
                      "final_status_list dead|final_status_list seki|final_score") ==
          "=|=|=|=|= E3|=|= B+12.5");
}

TEST_CASE("gtp: stop and quit end a search of any length, and every command has its answer") {
    testing::ScriptedChannel channel(
        {"boardsize 9", "1 genmove b", "2 final_score", "3 stop", "4 genmove w", "5 quit"});
    kind().serve(channel, *uct_engine().create({}), {}, {.move_time = std::chrono::hours(1)});
    for (const char* id : {"=1 ", "=2 ", "=3 ", "=4 ", "=5 "})
        CHECK_THAT(join(channel.written(), "|"), Catch::Contains(id));
}

}  // namespace
}  // namespace qiguan::go
