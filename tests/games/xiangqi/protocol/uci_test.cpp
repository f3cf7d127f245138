#include <algorithm>
#include <deque>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/xiangqi/protocol/go_command.h"
#include "tests/games/xiangqi/playing.h"
#include "tests/support/scripted_channel.h"

namespace qiguan::xiangqi {
namespace {

using Catch::Contains;
using Catch::EndsWith;

const std::string mate_in_one =
    "position fen 3k5/9/9/9/9/9/9/3p5/R8/4K4 w - - 0 1 moves a1a2 d2c2 a2c2 d9d8 c2a2 d8d9";

std::string replies_to(std::deque<std::string> script) {
    testing::ScriptedChannel channel(std::move(script));
    kind().serve(channel, *kind().engines.front().create({}), {}, {});
    return join(channel.written(), "\n");
}

TEST_CASE("UCI and UCCI each get their own words") {
    const std::string uci = replies_to({"uci", "isready", mate_in_one, "go depth 3"});
    CHECK_THAT(uci,
               Contains("option name Threads") && Contains("uciok\nreadyok") && Contains("score mate 1 "));
    const std::string ucci = replies_to({"ucci", mate_in_one, "go time 1000 increment 10", "ucci"});
    CHECK_THAT(ucci, Contains("option threads") && Contains("score 9999 ") && Contains("\nbestmove a2") &&
                         EndsWith("ucciok"));
    CHECK_THAT(replies_to({"ucci", "quit"}), EndsWith("ucciok\nbye"));
}

TEST_CASE("unknown words are passed over, and UCCI's idle `stop` is answered") {
    CHECK_THAT(replies_to({mate_in_one, "go depth 3 foo"}), Contains("bestmove a2"));
    CHECK_THAT(replies_to({mate_in_one, "joho go foo 7 depth 3"}), Contains("bestmove a2"));
    CHECK_THAT(replies_to({"ucci", "stop"}), EndsWith("ucciok\nnobestmove"));
    CHECK_THAT(replies_to({"uci", "stop"}), EndsWith("uciok"));
}

// Notes its searches' limits. One without any lasts until it is stopped.
struct LimitsRecorder final : Engine {
    Result<Analysis> think(const Game& /*view*/, Seat /*seat*/, const SearchLimits& limits,
                           std::stop_token stop, const Progress& /*progress*/) override {
        while (!limits.clock && !stop.stop_requested()) std::this_thread::yield();
        searches.emplace_back(limits, stop.stop_requested());
        return Analysis{.lines = {{{limits.clock ? "h2e2" : "a0a1"}}}};
    }
    std::vector<std::pair<SearchLimits, bool>> searches;  // each with whether it was stopped
};

TEST_CASE("pondering costs no time, and after `ponderhit` the search goes on by the clock") {
    const std::string last = GENERATE("ponderhit", "stop");
    LimitsRecorder engine;
    testing::ScriptedChannel channel({"setoption name Hash value 128", "go ponder wtime 9000 btime 1", last});
    kind().serve(channel, engine, {}, {});
    CHECK(engine.searches.front().first.hash_megabytes == 128);
    CHECK(!engine.searches.front().first.clock);
    CHECK(std::ranges::count_if(channel.written(),
                                [](const auto& line) { return line.starts_with("bestmove"); }) == 1);
    CHECK(channel.written().back() == (last == "stop" ? "bestmove a0a1" : "bestmove h2e2"));
    CHECK(engine.searches.back().second == (last == "stop"));
}

TEST_CASE("an endless search answers at `stop`, or when the input ends") {
    CHECK_THAT(replies_to({"go infinite", "isready", "stop"}), Contains("readyok") && Contains("bestmove "));
    CHECK_THAT(replies_to({"ucci", "go depth infinite"}), Contains("bestmove "));
}

TEST_CASE("a command that changes nothing does not keep a search from being stopped") {
    CHECK_THAT(replies_to({"go depth 60", "debug on", "fly", "stop"}),
               Contains("There is no command") && Contains("bestmove "));
}

TEST_CASE("moves can be banned or singled out") {
    const std::string position = "position fen 3k5/4a4/9/9/9/9/9/9/r8/R3K4 w";
    CHECK_THAT(replies_to({position, "go depth 3"}), Contains("bestmove a0a1"));
    CHECK_THAT(replies_to({position, "banmoves a0a1", "go depth 3"}),
               Contains("bestmove ") && !Contains("bestmove a0a1"));
    CHECK_THAT(replies_to({position, "go depth 3 searchmoves e0f0"}), Contains("bestmove e0f0"));
    CHECK_THAT(replies_to({"setoption name MultiPV value 2", "go nodes 2000"}), Contains("multipv 2"));
}

TEST_CASE("a bad command is explained, and never answered for another position") {
    CHECK(replies_to({"position startpos moves h2e2 h9f8", "go"}) ==
          "info string Cannot play move 2, \"h9f8\": The horse's leg is blocked.\nbestmove (none)");
    CHECK_THAT(replies_to({"ucci", "position fen 3k5/9/9/9/9/9/9/9/3R5/4K4 b", "go depth 1"}),
               EndsWith("nobestmove"));
    CHECK(replies_to({"", "fly"}) == "info string There is no command \"fly\".");
}

TEST_CASE("`go` reads the clock of the side to move") {
    const auto limits = [](std::string_view words, int unit = 1) {
        return must(read_go(words, black, {}, Milliseconds(unit))).limits;
    };
    CHECK(limits("wtime 1 btime 2000 winc 3 binc 40").clock == Milliseconds(2000));
    CHECK(limits("wtime 1 btime 2000 winc 3 binc 40").increment == Milliseconds(40));
    CHECK(limits("time 60 opptime 5", 1000).clock == Milliseconds(60'000));
    CHECK(limits("").move_time == Milliseconds(2000));
    CHECK(refusal(read_go("depth x", red, {}, Milliseconds(1))) == "\"depth\" needs a number after it.");
}

TEST_CASE("`stop`, `quit` and `isready` are obeyed whatever is queued") {
    const std::string last = GENERATE("stop", "quit");
    const std::string replies = replies_to({"go depth 60", "ucinewgame", "setoption name Threads value 2",
                                            "position startpos moves h2e2", "go depth 60", "isready", last});
    CHECK(replies.find("readyok") < replies.find("bestmove "));
    CHECK(replies.find("bestmove ") < replies.rfind("bestmove "));
}

TEST_CASE("a position is taken without its first word") {
    for (const char* start : {"startpos", "positon startpos"})
        CHECK_THAT(replies_to({std::string(start) + " moves c3c4", "go depth 1 searchmoves h9g7"}),
                   Contains("bestmove h9g7"));
    CHECK_THAT(replies_to({"moves c3c4", "go depth 1"}), EndsWith("bestmove (none)"));
}

}  // namespace
}  // namespace qiguan::xiangqi
