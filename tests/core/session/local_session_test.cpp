#include "core/session/local_session.h"

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "core/os/files.h"
#include "core/storage/player_stats.h"
#include "core/storage/save.h"
#include "tests/core/nim.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

using namespace std::chrono_literals;
using Verb = Request::Verb;

struct LocalGames {
    TemporaryFolder folder;
    ScopedVariable data_home{"XDG_DATA_HOME", folder.path()};
    EventLoop loop;

    LocalSession start(MatchConfig config = {}, std::string_view moves = "") {
        return {loop, nim_match(std::move(config), moves), SaveFile()};
    }
};

Match saved_match(Session& session) {
    return must_be_whole(read_save({&nim()}, contents_of(session.save_file().path())));
}

}  // namespace

TEST_CASE_METHOD(LocalGames, "a move is on disk before anybody hears of it") {
    LocalSession session = start();
    int moves_on_disk = 0;
    session.listen([&](const SessionEvent&) { moves_on_disk = saved_match(session).move_count(); });
    must(session.request({Verb::act, Seat::first, "2"}));
    CHECK(moves_on_disk == 1);
}

TEST_CASE_METHOD(LocalGames, "against the computer, undo and redo go between the player's own turns") {
    LocalSession session = start({.players = {{.type = PlayerType::computer}, {}}}, "1 1 1 1 1");
    for (const int expected : {3, 1}) {
        must(session.request({Verb::undo, Seat::second}));
        CHECK(session.view().move_count() == expected);
    }
    CHECK(refusal(session.request({Verb::undo, Seat::second})) == "There is no move to undo.");
    must(session.request({Verb::redo, Seat::second}));
    CHECK(saved_match(session).move_count() == 3);
}

TEST_CASE_METHOD(LocalGames, "between two people undo takes one move, or a resignation by itself") {
    LocalSession session = start({}, "1 1");
    must(session.request({Verb::resign, Seat::first}));
    CHECK(refusal(session.request({Verb::resign, Seat::second})) == "The game is over.");
    must(session.request({Verb::undo}));
    CHECK_FALSE(session.view().over());
    CHECK(session.view().move_count() == 2);
    must(session.request({Verb::undo}));
    CHECK(session.view().move_count() == 1);
}

TEST_CASE_METHOD(LocalGames, "a draw needs both players") {
    LocalSession session = start({}, "1");
    must(session.request({Verb::draw, Seat::first}));
    CHECK(refusal(session.request({Verb::accept, Seat::first})) == "There is no offer to answer.");
    must(session.request({Verb::decline, Seat::second}));
    CHECK(refusal(session.request({Verb::accept, Seat::second})) == "There is no offer to answer.");
    must(session.request({Verb::draw, Seat::first}));
    must(session.request({GENERATE(Verb::accept, Verb::draw), Seat::second}));
    CHECK(saved_match(session).status().outcome->reason == "agreement");
    CHECK_FALSE(session.view().status().outcome->winner);
}

TEST_CASE_METHOD(LocalGames, "a rematch waits for the end, and leaves the last game's save alone") {
    LocalSession session = start({.setup = {.position = "4"}}, "1");
    CHECK(refusal(session.request({Verb::rematch})) == "Finish or resign this game first.");
    must(session.request({Verb::act, Seat::second, "3"}));
    const std::string last_game = session.save_file().path();
    must(session.request({Verb::rematch}));
    must(session.request({Verb::act, Seat::first, "1"}));
    CHECK(must_be_whole(read_save({&nim()}, contents_of(last_game))).over());
    CHECK(saved_match(session).config().half_points == PerSeat<int>{2, 0});
}

TEST_CASE_METHOD(LocalGames,
                 "a move earns the increment and starts the other clock, and leaving stops both") {
    LocalSession session = start({.clock = TimeControl{1h, 30min}}, "1");
    must(session.request({Verb::act, Seat::second, "1"}));
    const Clocks& clocks = *session.view().clocks();
    CHECK(clocks.running() == Seat::first);
    CHECK(clocks.left(Seat::second) > 89min);
    session.leave();
    CHECK_FALSE(clocks.running());
    CHECK(saved_match(session).clocks()->left(Seat::first) == clocks.left(Seat::first));
}

TEST_CASE_METHOD(LocalGames, "no clock runs before the first move, even after an undo") {
    LocalSession session = start({.clock = TimeControl{1h}});
    CHECK_FALSE(session.view().clocks()->running());
    must(session.request({Verb::act, Seat::first, "1"}));
    CHECK(session.view().clocks()->running() == Seat::second);
    CHECK(session.view().clocks()->left(Seat::first) == 1h);
    must(session.request({Verb::undo, Seat::first}));
    CHECK_FALSE(session.view().clocks()->running());
}

TEST_CASE_METHOD(LocalGames, "a move in byo-yomi restores its period, and a save keeps the periods") {
    const TimeControl control = must(read_time_control("0+3x3600"));
    LocalSession session = start({.clock = control}, "1");
    bool waited = false;
    const auto timer = loop.after(5ms, [&waited] { waited = true; });
    loop.run_until([&] { return waited; });
    must(session.request({Verb::act, Seat::second, "1"}));
    CHECK(saved_match(session).config().clock == control);
    CHECK(saved_match(session).clocks()->left(Seat::second) == 3h);
}

TEST_CASE_METHOD(LocalGames, "no clock runs during the set-up") {
    MatchConfig config = secret_config(1);
    config.clock = TimeControl{1h};
    CHECK_FALSE(start(config).view().clocks()->running());
}

TEST_CASE_METHOD(LocalGames, "a flag falls by itself") {
    LocalSession session = start({.clock = TimeControl{60ms}}, "1");
    loop.run_until([&] { return session.view().over(); });
    CHECK(session.view().clocks()->left(Seat::second) == 0ms);
    CHECK(saved_match(session).status().outcome ==
          Outcome{Team::first, "time", msg("{0} ran out of time.", msg("South"))});
}

TEST_CASE_METHOD(LocalGames, "play goes on where nothing can be saved") {
    const ScopedVariable not_a_folder("XDG_DATA_HOME", folder.write("file", ""));
    LocalSession session = start();
    must(session.request({Verb::act, Seat::first, "1"}));
    CHECK(session.view().move_count() == 1);
    CHECK_THAT(session.save_file().trouble().english(), Catch::Contains("is not a folder"));
}

TEST_CASE_METHOD(LocalGames, "a result that cannot be written is reported, and written on leaving") {
    std::filesystem::create_directories(results_path());
    LocalSession session = start({.players = {{}, {.type = PlayerType::computer}}}, "1 1");
    Message told;
    session.listen([&](const SessionEvent&) { told = session.verdict().at(0); });
    must(session.request({Verb::resign, Seat::first}));
    CHECK_THAT(told.english(), Catch::StartsWith("This game is not in your results yet. Cannot write"));

    must(session.request({Verb::rematch}));
    std::filesystem::remove(results_path());
    session.leave();
    CHECK(read_results(nim()).size() == 1);
}

TEST_CASE_METHOD(LocalGames, "no flag falls while the clocks are held") {
    LocalSession session = start({.clock = TimeControl{60ms}}, "1 1");
    session.hold_clocks(true);
    bool waited = false;
    const auto timer = loop.after(100ms, [&waited] { waited = true; });
    loop.run_until([&] { return waited; });
    CHECK_FALSE(session.view().over());
    session.hold_clocks(false);
    loop.run_until([&] { return session.view().over(); });
    CHECK(session.view().ending() == Ending{Ending::Kind::time, Seat::first});
}

TEST_CASE_METHOD(LocalGames, "a save that was deleted or emptied is written again on leaving") {
    LocalSession session = start({}, "1 2");
    if (GENERATE(true, false))
        std::filesystem::remove_all(data_folder());
    else
        std::filesystem::resize_file(session.save_file().path(), 0);
    session.leave();
    CHECK(saved_match(session).move_count() == 2);
}

TEST_CASE_METHOD(LocalGames, "a program that was stopped loses no time, whatever it does first") {
    LocalSession session = start({.clock = TimeControl{800ms}}, "1");
    std::this_thread::sleep_for(900ms);
    SECTION("a tick") {
        loop.run_once();
    }
    SECTION("a move") {
        must(session.request({Verb::act, Seat::second, "1"}));
    }
    session.leave();
    CHECK_FALSE(saved_match(session).over());
    CHECK(saved_match(session).clocks()->left(Seat::second) > 0ms);
}

TEST_CASE_METHOD(LocalGames, "no flag falls without a sign of life, and leaving goes back to the last one") {
    LocalSession session = start({.clock = TimeControl{60ms}}, "1");
    int checks = 0;
    session.check_presence_with([&checks] {
        ++checks;
        return Presence{};
    });
    loop.run_until([&] { return checks >= 3; });
    session.leave();
    CHECK_FALSE(saved_match(session).over());
    CHECK(saved_match(session).clocks()->left(Seat::second) > 0ms);
}

}  // namespace qiguan::testing
