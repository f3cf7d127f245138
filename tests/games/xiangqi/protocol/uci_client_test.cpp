// The client of UCI and UCCI, and through it each way in which an outside engine can misbehave.
#include <unistd.h>

#include <stop_token>
#include <string>
#include <vector>

#include "tests/games/xiangqi/playing.h"
#include "tests/support/scripted_engine.h"
#include "tests/support/skip.h"

namespace qiguan::xiangqi {
namespace {

using Catch::Contains;
using testing::ScriptedEngine;

ScriptedEngine uci_engine(const std::string& at_go) {
    return {kind(), "uci",
            "uci) echo id name Toy 1; echo option name Hash type spin default 16 min 1 max 99; "
            "echo option name Skill Level type combo default a var a var b c; "
            "echo option name MultiPV type spin default 1 min 1 max 9; echo uciok;; "
            "isready) echo readyok;; go*) " +
                at_go + ";;"};
}

TEST_CASE("a UCI engine is set up, told the moves since the last capture, and its lines are read") {
    ScriptedEngine toy = uci_engine(
        "echo info depth 7 multipv 1 score cp 50 wdl 300 600 100 nodes 99 pv b0c2 i9h9 a0a9; "
        "echo info depth 7 multipv 2 score mate -3 pv h0g2; echo info depth 8 score cp 900 lowerbound pv "
        "a0a1; "
        "echo info string pv a0a2; echo bestmove b0c2");
    toy.config().hash_megabytes = 64;
    toy.config().options = {{"skill level", "b c"}, {"absent", "1"}};
    const Analysis analysis = must(toy.think(*game_at("", "h2e2 h9g7 e2e6 g7e6 a3a4 a6a5"),
                                             {.move_time = Milliseconds{70}, .lines = 2}));
    CHECK_THAT(toy.heard(), Contains("name Hash value 64\nsetoption name Skill Level value b c\nisready") &&
                                Contains("MultiPV value 2") &&
                                Contains(" w - - 0 3 moves a3a4 a6a5\ngo movetime 70"));
    REQUIRE(analysis.lines.size() == 2);
    CHECK(analysis.lines[0].actions == std::vector<std::string>{"b0c2", "i9h9"});
    CHECK((analysis.depth == 7 && analysis.nodes == 99 && analysis.lines[0].score.lead == 0.5));
    CHECK(analysis.lines[0].score.expectation == Approx(0.6));
    CHECK(analysis.lines[1].score.mate == -3);
    const EngineIdentity identity = toy.engine().identity().value();
    CHECK(identity.name == "Toy 1");
    CHECK((identity.options.at(0).name == "Skill Level" && identity.options.at(0).choices == "a|b c"));
}

TEST_CASE("a move that an outside engine does not list is scored by a search of the position after it") {
    ScriptedEngine toy = uci_engine(
        "if [ $asked ]; then echo info score cp 80 pv h9g7; echo bestmove h9g7; "
        "else asked=1; echo info score cp 20 pv h2e2; echo bestmove h2e2; fi");
    const Analysis analysis = must(toy.think(*game_at(""), {.level = 1, .also_score = "a0a1"}));
    CHECK(analysis.lines.at(1).actions == std::vector<std::string>{"a0a1", "h9g7"});
    CHECK(analysis.lines.at(1).score.lead == -0.8);
}

TEST_CASE("an outside engine that misbehaves is named, with the cause and its last errors") {
    const auto [at_go, cause] = GENERATE(table<std::string, std::string>({
        {"exit 3", "It ended with status 3."},
        {"yes", "It floods its output."},
        {"echo bestmove a0a5", "It played \"a0a5\", which is illegal."},
        {"echo nobestmove", "It named no move."},
    }));
    ScriptedEngine toy = uci_engine("echo out of luck >&2; " + at_go);
    CHECK_THAT(refusal(toy.think(*game_at(""))),
               Contains("The engine scripted failed. " + cause) && Contains("It wrote: out of luck"));
    CHECK(toy.engine().has_failed());
    toy.heard();
    CHECK(!toy.think(*game_at("")));
    CHECK_THAT(toy.heard(), Catch::StartsWith("uci\n"));
}

TEST_CASE("an outside engine that is slow to start, hangs, or does not exist is given up") {
    ScriptedEngine slow(kind(), "uci", "uci) ;;");
    slow.config().patience = Milliseconds{20};
    CHECK_THAT(refusal(slow.think(*game_at(""))), Contains("too slow to start"));

    ScriptedEngine hung = uci_engine(":");
    hung.config().patience = Milliseconds{2000};
    CHECK_THAT(refusal(hung.think(*game_at(""))), Contains("It hangs: its answer to \"stop\" is 2 s late."));

    CHECK_THAT(refusal(testing::outside_engine(kind(), "uci:no-such-engine")
                           ->think(*game_at(""), Seat::first, {}, {}, {})),
               Contains("status 127") && Contains("no-such-engine"));
}

TEST_CASE("a stop is answered with the best move so far, even if the engine ignores it") {
    ScriptedEngine toy = uci_engine("echo info depth 1 score cp 1 pv h2e2");
    CHECK(!toy.engine().can_move_now());
    std::stop_source stop;
    const auto hurry = [&](const Analysis&) {
        CHECK(toy.engine().can_move_now());
        stop.request_stop();
    };
    const Analysis analysis =
        must(toy.engine().think(*game_at(""), Seat::first, {}, stop.get_token(), hurry));
    CHECK(analysis.lines.at(0).actions.at(0) == "h2e2");
}

TEST_CASE("Fairy-Stockfish finds a mate on the last rank, over both protocols") {
    const std::string program = "/usr/games/fairy-stockfish";
    if (access(program.c_str(), X_OK) != 0) return testing::report_skipped("it needs Fairy-Stockfish");
    const std::string protocol = GENERATE("uci", "ucci");
    const auto engine = testing::outside_engine(kind(), protocol + ":" + program);
    const auto game = game_at("4k4/R8/9/9/9/9/9/9/8R/3K5 w - - 0 1", "i1i2 e9f9 i2i3 f9e9");
    const Analysis analysis = must(engine->think(*game, Seat::first, {.depth = 6, .lines = 2}, {}, {}));
    REQUIRE(analysis.lines.size() == 2);
    play(*game, analysis.lines[0].actions[0]);
    CHECK(game->status().outcome.has_value());
    CHECK(analysis.lines[0].score.expectation > 0.99);
    CHECK_THAT(engine->identity()->name, Contains("Fairy-Stockfish"));
}

}  // namespace
}  // namespace qiguan::xiangqi
