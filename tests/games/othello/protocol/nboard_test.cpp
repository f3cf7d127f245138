// Both sides of the NBoard protocol.
#include <deque>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "games/othello/protocol/nboard_text.h"
#include "tests/games/othello/helpers.h"
#include "tests/support/scripted_channel.h"
#include "tests/support/scripted_engine.h"

namespace qiguan::othello {
namespace {

using Catch::Contains;
using Catch::EndsWith;

const std::string nboard_start =
    "set game (;GM[Othello]PC[NBoard]TI[15:00]TY[8]BO[8 "
    "---------------------------O*------*O--------------------------- *]";
// Black must pass after these.
const std::string until_a_pass = "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]";

std::string nboard_replies(std::deque<std::string> script) {
    script.insert(script.begin(), {"", "nboard 2", "set depth 2"});
    testing::ScriptedChannel channel(std::move(script));
    kind().serve(channel, *kind().engines.front().create({}), {}, {});
    return join(channel.written(), "\n");
}

TEST_CASE("NBoard: a move is named but not played, and what is not understood is ignored") {
    CHECK(nboard_replies({"set contempt 5", "fly", "learn", "ping 7"}) ==
          "set myname qiguan\nlearned\npong 7");
    const std::string replies = nboard_replies({nboard_start + "B[F5];)", "go", "move F6/1.5/0.2", "hint 9"});
    CHECK_THAT(replies, Contains("\n=== ") && Contains("\nsearch E6") && Contains("\nsearch C4") &&
                            EndsWith("\nstatus"));
}

TEST_CASE("NBoard: a forced pass is a move, and an ending is exact") {
    CHECK_THAT(nboard_replies({nboard_start + until_a_pass + ";)", "go"}), EndsWith("=== PA"));
    CHECK_THAT(nboard_replies({nboard_start + until_a_pass + ";)", "hint 1"}), Contains("search PA-"));
    CHECK_THAT(nboard_replies({nboard_start + until_a_pass + ";)", "move PA", "go"}),
               Contains("=== ") && !Contains("=== PA"));
    CHECK_THAT(nboard_replies({"set game (;GM[Othello]BO[8 " + std::string(62, '*') + "O- *];)", "hint 1"}),
               Contains("search H8 64.00 0 100%"));
}

TEST_CASE("NBoard: after a bad move there is no answer for the wrong position") {
    CHECK_THAT(nboard_replies({nboard_start + ";)", "move A1", "go"}),
               Contains("status ") && !Contains("==="));
}

TEST_CASE("NBoard: the moves' times come off the clock") {
    const NboardGame game = must(read_nboard_game(nboard_start + "B[F5//61.5]W[F6/2.0];)"));
    CHECK(game.time_left.first == Milliseconds{838'500});
    CHECK(game.time_left.second == Milliseconds{900'000});
}

TEST_CASE("an NBoard engine is asked for hints at growing depths, and told of passes") {
    testing::ScriptedEngine toy(
        kind(), "nboard",
        "ping*) echo pong ${line#ping };; 'set depth'*) depth=${line##* }; echo set myname Toy; echo "
        "status;; "
        "hint*) echo status Busy; if [ $depth = 2 ]; then echo search E3 +9 0 2; echo search F6 1 0 2; "
        "else echo book F6-g5 4,5 12 100%; echo search e3 -2.00 0 100%; fi; echo status Toy is waiting;;");
    const Analysis analysis =
        must(toy.think(*game_after("d3c3b3b2f5a3a1c1"), {.lines = 2, .analysing = true}));
    CHECK_THAT(toy.heard(),
               Contains(until_a_pass + "B[PA];)") && Contains("set depth 4") && !Contains("set depth 6"));
    REQUIRE(analysis.lines.size() == 2);
    CHECK((analysis.lines[0].actions.at(0) == "f6" && analysis.lines[0].score.lead == 4));
    CHECK((analysis.lines[1].score.exact && analysis.lines[1].score.expectation == 0));
    CHECK(toy.engine().identity()->name == "Toy");
}

}  // namespace
}  // namespace qiguan::othello
