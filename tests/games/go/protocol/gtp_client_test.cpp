#include <unistd.h>

#include <string>
#include <string_view>
#include <vector>

#include "games/go/protocol/analysis_line.h"
#include "tests/games/go/support.h"
#include "tests/support/scripted_engine.h"
#include "tests/support/skip.h"

namespace qiguan::go {
namespace {

using Catch::Contains;
using testing::ScriptedEngine;

ScriptedEngine gtp_engine(const std::string& commands, const std::string& cases) {
    return {kind(), "gtp", "list_commands) echo = " + commands + "; echo;; " + cases + " *) echo =; echo;;"};
}

GoGame small_game(std::string_view actions, Options options = {}) {
    options["size"] = "9";
    return game_from("", actions, options);
}

TEST_CASE("a GTP engine is sent only what has changed on the board") {
    ScriptedEngine toy = gtp_engine("undo set_free_handicap", "genmove*) echo = e5; echo;;");
    CHECK(must(toy.think(small_game("", {{"handicap", "2"}}))).lines.at(0).actions.at(0) == "E5");
    CHECK_THAT(toy.heard(), Contains("boardsize 9\nclear_board\nkomi 0.5\nset_free_handicap G7 C3\n"));
    must(toy.think(small_game("D4,A1", {{"handicap", "2"}})));
    CHECK_THAT(toy.heard(), Catch::StartsWith("undo\nplay white D4\nplay black A1\ntime_left white"));
    CHECK_THAT(refusal(toy.think(small_game("D4,A1,E5,A2", {{"handicap", "2"}}))),
               Contains("\"e5\", which is illegal"));
    CHECK_THAT(toy.heard(), Catch::StartsWith("play black A2\n"));
}

TEST_CASE("a GTP engine may resign or refuse, and the built-in engine counts for it") {
    CHECK(must(gtp_engine("", "genmove*) echo = resign; echo;;").think(small_game(""))).resigns);
    CHECK_THAT(refusal(gtp_engine("", "boardsize*) echo ? unacceptable size; echo;;").think(small_game(""))),
               Contains("It refused \"boardsize 9\", and said \"unacceptable size\"."));
    ScriptedEngine unused = gtp_engine("", "");
    CHECK(must(unused.think(game_from(walled_position, "pass,pass"))).lines.at(0).actions.at(0) ==
          "propose B6 G4");
    CHECK(unused.heard().empty());
}

TEST_CASE("KataGo's analysis gives lines, leads and ownership, as the first seat sees it") {
    std::string ownership;
    for (int point = 0; point < 81; ++point) ownership += " 0.5";
    ScriptedEngine toy =
        gtp_engine("kata-analyze kata-set-rules",
                   "kata-analyze*) echo =; echo info move C3 visits 5 winrate 0.4 scoreLead -1.5 order 1 pv "
                   "C3 pvVisits 5 "
                   "info move G7 visits 9 new 1 winrate 0.6 scoreLead 2 prior 0.25 order 0 pv G7 pass E5 "
                   "rootInfo visits 14 winrate 0.1 ownership" +
                       ownership + ";; protocol_version) echo; echo = 2; echo;;");
    for (int again = 0; again < 2; ++again) {
        const Analysis analysis =
            must(toy.think(small_game("E5"), {.move_time = Milliseconds{1}, .lines = 3, .analysing = true}));
        REQUIRE(analysis.lines.size() == 2);
        CHECK(analysis.lines[0].actions == std::vector<std::string>{"G7", "pass"});
        CHECK((analysis.lines[0].score.expectation == 0.6 && analysis.lines[0].score.lead == 2));
        CHECK((analysis.lines[0].prior == 0.25 && analysis.nodes == 14));
        CHECK(analysis.ownership == std::vector<float>(81, -0.5F));
    }
    CHECK_THAT(toy.heard(),
               Contains("kata-set-rules chinese-kgs") && Contains("kata-analyze white 10 maxmoves 3"));
}

TEST_CASE("Leela Zero's move comes with its score") {
    ScriptedEngine toy = gtp_engine(
        "lz-analyze lz-genmove_analyze",
        "lz-genmove*) echo =; echo info move C3 visits 5 winrate 4800 pv C3 D4; echo play C3; echo;;");
    const Analysis analysis = must(toy.think(small_game("")));
    CHECK(
        (analysis.scored && analysis.lines.at(0).score.expectation == 0.48 && !analysis.lines[0].score.lead));
}

TEST_CASE("GNU Go answers legally from any position, and after an undo") {
    const std::string program = "/usr/games/gnugo";
    if (access(program.c_str(), X_OK) != 0) return testing::report_skipped("it needs GNU Go");
    const auto engine = testing::outside_engine(kind(), "gtp:" + program + " --mode gtp --level 1");
    for (const GoGame& game : {small_game("E5,C3"), small_game("E5"), small_game("", {{"handicap", "3"}}),
                               game_from("7/7/2XO3/2XO3/3X3/7/7 w")}) {
        const Analysis analysis = must(engine->think(game, game.status().turn, {.level = 1}, {}, {}));
        CHECK(!analysis.scored);
        CHECK(game.parse(game.status().turn, analysis.lines.at(0).actions.at(0)));
    }
    CHECK_THAT(engine->identity()->name, Catch::StartsWith("GNU Go 3"));
}

}  // namespace
}  // namespace qiguan::go
