#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/os/files.h"
#include "games/catalog.h"
#include "tests/bench/arena/game_runner.h"
#include "tests/bench/arena/report.h"
#include "tests/bench/arena/staircase.h"
#include "tests/support/testing.h"

namespace qiguan::arena {
namespace {

using Catch::Contains;
using testing::must;
using testing::refusal;

ArenaConfig plan_of(const std::vector<std::string_view>& arguments) {
    return must(read_arena_config(catalog(), arguments));
}

Result<GameResult> bout_of(const std::vector<std::string_view>& arguments, int index = 0,
                           const Opening& opening = {}) {
    const ArenaConfig config = plan_of(arguments);
    return play_game(config, must(make_players(config)), opening, index);
}

// A shell that speaks GTP: `cases` answer some commands, and all others succeed.
std::string gtp_mock(std::string_view cases, std::string_view settings = "") {
    return fmt::format("gtp{}:while read -r line; do case $line in {} *) echo =;; esac; echo; done", settings,
                       cases);
}

TEST_CASE("Elo, its error and the sequential test follow from the pairs") {
    CHECK(elo_of(0.75) == Approx(190.85).epsilon(0.001));
    std::vector<double> points;
    for (int round = 0; round < 50; ++round) points.insert(points.end(), {1, 1, 1, 0});
    const Estimate estimate = estimate_of(points);
    CHECK(estimate.mean == 0.75);
    CHECK(estimate.margin() == Approx(0.0502).epsilon(0.01));
    CHECK(log_likelihood_ratio(estimate, {0, 20}) > llr_bound);
    CHECK(log_likelihood_ratio(estimate, {300, 400}) < -llr_bound);
    CHECK(log_likelihood_ratio(estimate_of({1, 1, 1, 1}), {0, 20}) < llr_bound);
}

TEST_CASE("An engine's own limits replace the match's") {
    const ArenaConfig config =
        plan_of({"go", "uct,nodes=50", "gtp:a b:c", "--clock", "10+0.1", "--size", "9", "--games", "3"});
    CHECK(!config.engines[0].limits.clock);
    CHECK(config.engines[1].limits.increment == Milliseconds{100});
    CHECK(config.engines[1].command == "a b:c");
    CHECK(config.games == 4);
    CHECK_THAT(refusal(read_arena_config(catalog(), {"othello", "a", "b", "--sise", "9"})), Contains("sise"));
    CHECK_THAT(refusal(read_arena_config(catalog(), {"othello", "a,level=11", "b"})), Contains("up to 10"));
}

TEST_CASE("A staircase follows the winner, and gives Black to the engine that takes stones") {
    CHECK(handicaps_of(1, {{0}, {0}, {0.5}, {0}, {1}}) == std::vector{1, 0, -1, -1, -2, -1});
    CHECK(handicaps_of(9, {{1}}).back() == 9);
    CHECK(rank_difference({9, 3, 2, 0, -1}) == Approx((2.5 + 1.5 - 0.5) / 4));

    const std::string resigner = gtp_mock("genmove*) echo = resign;;");
    const ArenaConfig config = plan_of({"go", resigner, "random", "--size", "9", "--staircase", "0"});
    const auto moves_before_resigning = [&](int handicap) {
        return must(play_at_handicap(config, must(make_players(config)), handicap, 0)).actions.size();
    };
    CHECK(moves_before_resigning(2) == 0);  // after handicap stones White moves first
    CHECK(moves_before_resigning(-2) == 1);
    CHECK(moves_before_resigning(1) == 1);
    CHECK_THAT(refusal(read_arena_config(catalog(), {"go", "a", "b", "--staircase", "10"})),
               Contains("to 9"));
}

TEST_CASE("Every game can be played to its end, and the same seed repeats it") {
    for (const GameKind* kind : catalog()) {
        std::vector<std::string_view> arguments{kind->id, "default,level=1", "random"};
        if (kind->id == "go") arguments.insert(arguments.end(), {"--size", "5"});
        const GameResult game = must(bout_of(arguments));
        CHECK(game.reason != "illegal");
        CHECK(game.actions == must(bout_of(arguments)).actions);
    }
}

TEST_CASE("The games of a pair share their opening and swap the seats") {
    const std::vector<std::string_view> arguments{"othello", "classic,level=6", "random", "--random-plies",
                                                  "6"};
    const GameResult first = must(bout_of(arguments, 2));
    const GameResult second = must(bout_of(arguments, 3));
    CHECK(std::equal(first.actions.begin(), first.actions.begin() + 6, second.actions.begin()));
    CHECK(first.actions != second.actions);
    CHECK(first.points + second.points == 2);
}

TEST_CASE("An outside engine loses by resigning or by an illegal move, and stops the match by breaking") {
    const GameResult resigned = must(bout_of({"othello", "random", gtp_mock("genmove*) echo = resign;;")}));
    CHECK((resigned.points == 1 && resigned.reason == "resignation"));
    const GameResult illegal = must(bout_of({"othello", gtp_mock("genmove*) echo = A1;;"), "random"}));
    CHECK((illegal.points == 0 && illegal.reason == "illegal"));
    CHECK_THAT(refusal(bout_of({"othello", "random", gtp_mock("genmove*) exit;;")})),
               Contains("It ended with status 0."));
}

TEST_CASE("Othello's passes are sent unless they are switched off") {
    const Opening black_passes{.moves = {"d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "f6"}};
    const std::string_view cases = "*pass) echo '? no';; genmove*) echo = resign;;";
    CHECK_THAT(refusal(bout_of({"othello", gtp_mock(cases), "random"}, 0, black_passes)),
               Contains(" pass\""));
    CHECK(bout_of({"othello", gtp_mock(cases, ",passes=no"), "random"}, 0, black_passes));
}

TEST_CASE("Against a built-in engine, an outside engine's dead stones stand") {
    const Opening lone_stone{.moves = {"C3", "pass", "pass"}};
    const std::string peer = gtp_mock("final_status_list*) echo = C3;;");
    const GameResult game = must(bout_of({"go", "uct,nodes=200", peer, "--size", "5"}, 0, lone_stone));
    CHECK((game.points == 0 && game.reason == "disputed"));
}

TEST_CASE("A match resumes from its own results, without a half-written line") {
    const std::string path = fmt::format("{}/qiguan-arena-{}", P_tmpdir, getpid());
    const ArenaConfig config = plan_of({"othello", "greedy", "random", "--results", path});
    CHECK(must(resume_results(config)).empty());
    must(append_result(config, 0, {.points = 0.5, .reason = "discs", .actions = {"f5"}}));
    must(write_file(path, must(read_file(path)) + "2\t1\tdi"));
    CHECK(must(resume_results(config)).size() == 1);
    must(append_result(config, 1, {.points = 1, .reason = "discs"}));
    CHECK_THAT(summary(config, must(resume_results(config))), Contains("2: +1 =1 -0"));
    CHECK_THAT(refusal(resume_results(plan_of({"othello", "squares", "random", "--results", path}))),
               Contains("another match"));
    std::remove(path.c_str());
}

}  // namespace
}  // namespace qiguan::arena
