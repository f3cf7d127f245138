#include "games/go/engine/net.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

#include "search/gzip.h"
#include "tests/games/go/models.h"
#include "tests/games/go/support.h"
#include "tests/support/sandbox.h"

namespace qiguan::go {
namespace {

Result<Analysis> ask_net(Engine& engine, const Game& game, const SearchLimits& limits) {
    return engine.think(game, next_to_act(game.status()), limits, {}, {});
}

std::string net_move(Engine& engine, const Game& game, std::uint64_t visits = 24) {
    return must(ask_net(engine, game, {.nodes = visits})).lines.at(0).actions.at(0);
}

std::unique_ptr<Engine> engine_with(const std::string& path) {
    return net_engine().create({{"net", path}});
}

TEST_CASE("net: it reads a file, packed or not, and a refusal names the file") {
    const testing::TemporaryFolder folder;
    const GoGame game = game_from("", "", {{"size", "5"}});
    const auto why = [&](const char* name, const std::string& bytes) {
        return refusal(ask_net(*engine_with(folder.write(name, bytes)), game, {.nodes = 2}));
    };
    const std::string packed = search::gzip(tiny_model());
    CHECK(why("a.bin.gz", packed) == "accepted");
    CHECK(why("b.txt", tiny_model(8, false)) == "accepted");
    CHECK_THAT(why("c.bin.gz", packed.substr(0, 999)),
               Catch::StartsWith("c.bin.gz: The compressed data stops short"));
    CHECK_THAT(why("d.bin", "text"), Catch::StartsWith("d.bin: This is not a KataGo network"));
    CHECK_THAT(refusal(net_option().read(folder / "none")), Catch::Contains("none"));
    CHECK_THAT(refusal(net_option().read(folder.path())), Catch::Contains("not a file"));
    CHECK(must(net_option().read(folder / "b.txt")) == folder / "b.txt");
}

TEST_CASE("net: the shortest search still looks at the move that it is asked to score") {
    const GoGame game = game_from("", "E5", {{"size", "9"}});
    const Analysis analysis = must(ask_net(*net_engine().create({}), game, {.nodes = 1, .also_score = "A1"}));
    REQUIRE(analysis.lines.size() == 2);
    CHECK((analysis.lines[1].actions[0] == "A1" && analysis.lines[1].visits == 1));
    CHECK(*analysis.lines[1].score.lead < *analysis.lines[0].score.lead - 3);
}

TEST_CASE("net: it honours the budget") {
    const testing::TemporaryFolder folder;
    const std::string path = folder.write("tiny.bin", tiny_model());
    const auto engine = engine_with(path);
    const GoGame game = game_from("", "C3", {{"size", "5"}});
    const SearchLimits limits{.nodes = 40, .lines = 2, .also_score = "pass", .seed = 5};
    const Analysis analysis = must(ask_net(*engine, game, limits));
    CHECK(analysis.nodes == 40);
    CHECK(std::ranges::count(analysis.lines, "pass",
                             [](const PrincipalVariation& line) { return line.actions[0]; }) == 1);
    CHECK(analysis.ownership.size() == 25);
    CHECK(must(ask_net(*engine, game, {.nodes = 60, .threads = 3})).nodes >= 60);
    CHECK(must(ask_net(*engine, game, limits)).lines[0].score.lead == analysis.lines[0].score.lead);

    const std::stop_source stopped;
    stopped.request_stop();
    for (const auto& hurried : {engine_with(path), engine_with(folder.write("unread.bin", tiny_model()))}) {
        const Analysis hasty = must(hurried->think(game, Seat::second, {}, stopped.get_token(), {}));
        CHECK(why_not(game, hasty.lines.at(0).actions.at(0)) == "accepted");
    }
}

void check_endgame(Engine& engine) {
    const std::string settled = "1X1XO1O/1X1XOO1/XXXXO1O/1O1XOOO/XXXXO1O/1X1XOO1/1X1XO1O";
    for (const char* rules : {"chinese", "japanese", "korean", "aga", "nz"}) {
        CAPTURE(rules);
        for (const char* komi : {"0.5", "15.5"})
            CHECK(net_move(engine, game_from(settled + " w", "pass", {{"rules", rules}, {"komi", komi}})) ==
                  "pass");
        // With a gap in its wall it has no territory yet.
        CHECK(net_move(engine, game_from("3XO2/3XO2/3XO2/3XO2/3XO2/3XO2/4O2 w", "pass",
                                         {{"rules", rules}, {"komi", "0.5"}})) == "D1");
    }
    CHECK(net_move(engine, game_from("", "pass", {{"size", "7"}}), 8) != "pass");
    CHECK(net_move(engine, game_from(walled_position, "pass,pass")) == "propose B6 G4");

    const Analysis giving =
        must(ask_net(engine, game_from("", "", {{"size", "9"}, {"handicap", "9"}}), {.nodes = 8}));
    CHECK((!giving.resigns && giving.lines[0].actions[0] != "pass"));
    CHECK(must(ask_net(engine,
                       game_from("1X1XO1O/1X1XOO1/XXXXO1O/3XOOO/XXX2OO/1X1XOO1/1X1XO1O b", "",
                                 {{"komi", "20.5"}}),
                       {.nodes = 12}))
              .resigns);
}

TEST_CASE("net: with its own network it closes its borders, passes, counts and resigns when it should") {
    check_endgame(*engine_with(""));
}

TEST_CASE("net: the first level plays a game to its count, and loses to the seventh") {
    const auto engine = engine_with("");
    GoGame game = game_from("", "", {{"size", "7"}, {"komi", "0.5"}});
    for (int ply = 0; ply < 200 && !game.status().outcome; ++ply) {
        const bool is_weak = game.status().turn == Seat::first;
        play_all(game, must(ask_net(*engine, game, {.level = is_weak ? 1 : 7})).lines[0].actions[0]);
    }
    CHECK(game.status().outcome.value().winner == Team::second);
}

TEST_CASE("net: under every rule set it plays a game to the end, and both sides agree on the count") {
    for (const char* rules : {"chinese", "japanese", "korean", "aga", "nz"}) {
        CAPTURE(rules);
        const auto engine = engine_with("");
        GoGame game = game_from("", "", {{"size", "7"}, {"rules", rules}});
        int ply = 0;
        for (; ply < 100 && !game.status().outcome; ++ply) play_all(game, net_move(*engine, game, 12));
        CHECK(game.state().is_counted());
        CHECK(game.state().disputes() == 0);
        CHECK(ply > 15);
    }
}

TEST_CASE("net: it chases a ladder to the far edge, and runs from one that is broken") {
    const auto engine = engine_with("");
    const auto ladder = [](const std::string& third_row, const char* turn) {
        return game_from("13/13/" + third_row + "/13/13/13/13/4X8/3XO8/2XOOX7/1XOOX8/2XX9/13" + turn, "",
                         {{"komi", "30.5"}});
    };
    const Vertex runner = vertex_at(2, 10);
    GoGame game = ladder("13", " w");
    const auto liberties_after_running = [&] {
        play_all(game, vertex_name(game.state().board().only_liberty(runner), 13));
        return game.state().board().liberty_count(runner);
    };
    int ataris = 0;
    for (; liberties_after_running() == 2; ++ataris) {
        play_all(game, net_move(*engine, game));
        REQUIRE(game.state().board().liberty_count(runner) == 1);
    }
    CHECK(game.state().board().liberty_count(runner) == 1);
    CHECK(ataris > 12);
    CHECK(net_move(*engine, ladder("10O2", " w")) == "F5");
}

TEST_CASE("net: at full strength it ponders, and its next search starts from what it found") {
    const GoGame game = game_from("", "D4", {{"size", "7"}});
    Analysis pondered;
    const auto ponder = [&](Engine& engine, const SearchLimits& limits) {
        pondered = {};
        const std::stop_source stop;
        engine.ponder(game, limits, stop.get_token(), [&](const Analysis& so_far) {
            pondered = so_far;
            if (!so_far.lines.empty() && so_far.lines[0].visits > 60) stop.request_stop();
        });
        return pondered.nodes;
    };
    const auto engine = engine_with("");
    const SearchLimits timed{.move_time = Milliseconds{1}};
    CHECK(ponder(*engine, {.level = highest_level}) == 0);
    CHECK(ponder(*net_engine().create({{"ponder", "off"}}), timed) == 0);
    REQUIRE(ponder(*engine, timed) > 60);

    GoGame answered = game;
    play_all(answered, pondered.lines[0].actions[0]);
    const Analysis glance = must(ask_net(*engine, answered, {.move_time = Milliseconds{0}}));
    CHECK(glance.lines[0].visits > glance.nodes + 5);
}

TEST_CASE("net: with the same visits, the seventh level plays the move that it read, and the first strays") {
    const GoGame game = game_from("", "D4,C5", {{"size", "7"}});
    const auto move = [&](const SearchLimits& limits) {
        return must(ask_net(*engine_with(""), game, limits)).lines.at(0).actions.at(0);
    };
    int strays = 0;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        const std::string read = move({.level = 7, .seed = seed});
        CHECK(read == move({.nodes = 16, .seed = seed}));
        strays += move({.level = 1, .seed = seed}) != read ? 1 : 0;
    }
    CHECK(strays > 0);
}

TEST_CASE("net: with g170-b6c96 it closes its borders, passes, counts and resigns when it should") {
    if (const auto path = testing::data_path("go/nets/g170-b6c96.bin.gz")) check_endgame(*engine_with(*path));
}

}  // namespace
}  // namespace qiguan::go
