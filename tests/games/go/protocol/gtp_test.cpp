#include "core/formats/gtp.h"

#include <chrono>
#include <deque>
#include <optional>
#include <semaphore>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/go/engine/uct.h"
#include "games/go/protocol/analysis_line.h"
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

TEST_CASE("gtp: the controller judges superko, but a simple ko is refused") {
    CHECK_THAT(
        gtp_replies("boardsize 5|play b a2|play w b2|play b b1|play w c1|play b e5|play w a1|play b pass|"
                    "play w pass|play b b1"),
        !Catch::Contains("?"));
    CHECK_THAT(gtp_replies("boardsize 5|play b a2|play w b2|play b b1|play w c1|play w a1|play b b1"),
               Catch::EndsWith("=|? illegal move"));
}

TEST_CASE("gtp: an analysis is streamed until the next command, in either dialect") {
    const std::string replies =
        gtp_replies("boardsize 5|7 kata-analyze w interval 1 ownership true maxmoves 2|name");
    const auto parts = split(replies, '|');
    CHECK((parts.at(1) == "=7" && parts.back() == "= qiguan"));
    const Analysis analysis =
        read_analysis_line(parts.at(parts.size() - 2), AnalysisDialect::katago, Seat::second);
    CHECK((analysis.lines.size() == 2 && analysis.ownership.size() == 25 && analysis.lines[0].score.lead));
    CHECK_THAT(
        gtp_replies("boardsize 5|lz-analyze 1 allow b a1 1|name"),
        Catch::Contains("|info move A1 visits") && !Catch::Contains("order 1") && !Catch::Contains("score"));
    CHECK_THAT(gtp_replies("boardsize 5|lz-genmove_analyze b 1|undo"), Catch::EndsWith("|play C3|="));
    CHECK(gtp_replies("kata-analyze interval") == "? syntax error");
}

// Always passes, and holds A1 to be dead.
struct Passer final : Engine {
    Result<Analysis> think(const Game& view, Seat /*seat*/, const SearchLimits& /*limits*/,
                           std::stop_token /*stop*/, const Progress& /*progress*/) override {
        return Analysis{.lines = {{{view.status().needs_proposal ? "propose A1" : "pass"}}}};
    }
};

TEST_CASE("gtp: cleaning up takes the dead stones before it passes") {
    Passer engine;
    testing::ScriptedChannel channel({"boardsize 5", "play w a1", "play b a2", "reg_genmove b",
                                      "kgs-genmove_cleanup b", "kgs-genmove_cleanup b"});
    kind().serve(channel, engine, {}, {});
    CHECK_THAT(join(channel.written(), "|"), Catch::EndsWith("= pass||= B1||= pass|"));
}

// Both ends of a session. The controller holds back a line that starts with ~ until the engine ponders.
struct PatientController final : LineChannel, Engine {
    explicit PatientController(std::deque<std::string> lines) : script(std::move(lines)) {}

    std::optional<std::string> read_line() override {
        if (script.empty()) return std::nullopt;
        std::string line = script.front();
        script.pop_front();
        if (!line.starts_with('~')) return line;
        pondering.acquire();
        return line.substr(1);
    }
    void write_line(std::string_view /*line*/) override {}
    Result<std::string> read_file(std::string_view /*path*/) override { return ""; }

    Result<Analysis> think(const Game& /*view*/, Seat /*seat*/, const SearchLimits& /*limits*/,
                           std::stop_token /*stop*/, const Progress& /*progress*/) override {
        return Analysis{.lines = {{{"C3"}}}};
    }
    void ponder(const Game& view, const SearchLimits& /*limits*/, const std::stop_token& stop,
                const Progress& /*progress*/) override {
        pondered.push_back(view.position());
        std::binary_semaphore stopped(0);
        const std::stop_callback on_stop(stop, [&] { stopped.release(); });
        pondering.release();
        stopped.acquire();
    }

    std::deque<std::string> script;
    std::counting_semaphore<> pondering{0};
    std::vector<std::string> pondered;
};

TEST_CASE("gtp: it ponders from its own move until the reply, and any command interrupts that") {
    PatientController controller({"boardsize 5", "genmove b", "~time_left w 9 0", "~play w a1", "name"});
    kind().serve(controller, controller, {}, {});
    const std::string after_move = game_from("", "C3", {{"size", "5"}}).position();
    CHECK(controller.pondered == std::vector{after_move, after_move});
}

TEST_CASE("gtp: byo-yomi and increments limit a move") {
    const auto limits_after = [](std::deque<std::string> commands) {
        testing::ScriptedChannel channel(std::move(commands));
        gtp::Server server(channel, {}, Milliseconds{77});
        server.run();
        return server.limits(Seat::first);
    };
    const SearchLimits one_period = limits_after({"time_settings 0 30 1", "time_left b 30 1"});
    const SearchLimits five_periods =
        limits_after({"kgs-time_settings byoyomi 600 30 5", "time_left b 30 5"});
    CHECK(five_periods.move_time == one_period.move_time);
    CHECK((five_periods.move_time > Milliseconds{15'000} && five_periods.move_time < Milliseconds{30'000}));
    CHECK(limits_after({"kgs-time_settings canadian 600 30 5", "time_left b 30 5"}).move_time <
          Milliseconds{6001});
    CHECK(limits_after({"kata-time_settings fischer 60 2"}).increment == Milliseconds{2000});
    CHECK(limits_after({"time_settings 9 0 0", "kgs-time_settings none"}).move_time == Milliseconds{77});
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
