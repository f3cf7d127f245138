#include "core/local_table.h"

#include "core/save.h"
#include "tests/core/nim.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

using namespace std::chrono_literals;
using Verb = Request::Verb;

struct TableRoom {
    TemporaryFolder folder;
    ScopedVariable data_home{"XDG_DATA_HOME", folder.path()};
    EventLoop loop;

    LocalTable sit_down(Terms terms = {}, std::string_view moves = "") {
        return {loop, nim_match(std::move(terms), moves), SaveFile()};
    }
};

Match saved_match(Table& table) {
    return must(read_save({&nim()}, contents_of(table.save_file().path())));
}

}  // namespace

TEST_CASE_METHOD(TableRoom, "a move is on disk before anybody hears of it") {
    LocalTable table = sit_down();
    int moves_on_disk = 0;
    table.listen([&](const News&) { moves_on_disk = saved_match(table).move_count(); });
    must(table.request({Verb::act, Seat::first, "2"}));
    CHECK(moves_on_disk == 1);
}

TEST_CASE_METHOD(TableRoom, "against the computer, undo and redo go between the player's own turns") {
    LocalTable table = sit_down({.players = {{.control = Control::computer}, {}}}, "1 1 1 1 1");
    for (const int expected : {3, 1}) {
        must(table.request({Verb::undo, Seat::second}));
        CHECK(table.match().move_count() == expected);
    }
    CHECK(refusal(table.request({Verb::undo, Seat::second})) == "There is no move to undo.");
    must(table.request({Verb::redo, Seat::second}));
    CHECK(saved_match(table).move_count() == 3);
}

TEST_CASE_METHOD(TableRoom, "between two people undo takes one move, or a resignation by itself") {
    LocalTable table = sit_down({}, "1 1");
    must(table.request({Verb::resign, Seat::first}));
    CHECK(refusal(table.request({Verb::resign, Seat::second})) == "The game is over.");
    must(table.request({Verb::undo}));
    CHECK_FALSE(table.match().over());
    CHECK(table.match().move_count() == 2);
    must(table.request({Verb::undo}));
    CHECK(table.match().move_count() == 1);
}

TEST_CASE_METHOD(TableRoom, "a draw needs both players") {
    LocalTable table = sit_down({}, "1");
    must(table.request({Verb::draw, Seat::first}));
    CHECK(refusal(table.request({Verb::accept, Seat::first})) == "There is no offer to answer.");
    must(table.request({Verb::decline, Seat::second}));
    CHECK(refusal(table.request({Verb::accept, Seat::second})) == "There is no offer to answer.");
    must(table.request({Verb::draw, Seat::first}));
    must(table.request({GENERATE(Verb::accept, Verb::draw), Seat::second}));
    CHECK(saved_match(table).status().outcome->reason == "agreement");
    CHECK_FALSE(table.match().status().outcome->winner);
}

TEST_CASE_METHOD(TableRoom, "a rematch waits for the end, and leaves the last game's save alone") {
    LocalTable table = sit_down({.setup = {.position = "4"}}, "1");
    CHECK(refusal(table.request({Verb::rematch})) == "Finish or resign this game first.");
    must(table.request({Verb::act, Seat::second, "3"}));
    const std::string last_game = table.save_file().path();
    must(table.request({Verb::rematch}));
    must(table.request({Verb::act, Seat::first, "1"}));
    CHECK(must(read_save({&nim()}, contents_of(last_game))).over());
    CHECK(saved_match(table).terms().half_points == PerSeat<int>{2, 0});
}

TEST_CASE_METHOD(TableRoom, "a move earns the increment and starts the other clock, and leaving stops both") {
    LocalTable table = sit_down({.clock = TimeControl{1h, 30min}});
    must(table.request({Verb::act, Seat::first, "1"}));
    const Clocks& clocks = *table.match().clocks();
    CHECK(clocks.running() == Seat::second);
    CHECK(clocks.left(Seat::first) > 89min);
    table.leave();
    CHECK_FALSE(clocks.running());
    CHECK(saved_match(table).clocks()->left(Seat::second) == clocks.left(Seat::second));
}

TEST_CASE_METHOD(TableRoom, "no clock runs during the set-up") {
    Terms terms = secret_terms(1);
    terms.clock = TimeControl{1h};
    CHECK_FALSE(sit_down(terms).match().clocks()->running());
}

TEST_CASE_METHOD(TableRoom, "a flag falls by itself") {
    LocalTable table = sit_down({.clock = TimeControl{60ms}}, "1");
    loop.run_until([&] { return table.match().over(); });
    CHECK(table.match().clocks()->left(Seat::second) == 0ms);
    CHECK(saved_match(table).status().outcome ==
          Outcome{Seat::first, "time", msg("{0} ran out of time.", msg("South"))});
}

TEST_CASE_METHOD(TableRoom, "play goes on where nothing can be saved") {
    const ScopedVariable not_a_folder("XDG_DATA_HOME", folder.write("file", ""));
    LocalTable table = sit_down();
    must(table.request({Verb::act, Seat::first, "1"}));
    CHECK(table.match().move_count() == 1);
    CHECK_THAT(table.save_file().trouble().english(), Catch::Contains("is not a folder"));
}

TEST_CASE_METHOD(TableRoom, "no flag falls while the clocks are held") {
    LocalTable table = sit_down({.clock = TimeControl{60ms}});
    table.hold_clocks(true);
    bool waited = false;
    const auto timer = loop.after(100ms, [&waited] { waited = true; });
    loop.run_until([&] { return waited; });
    CHECK_FALSE(table.match().over());
    table.hold_clocks(false);
    loop.run_until([&] { return table.match().over(); });
    CHECK(table.match().ending() == Ending{Ending::Kind::time, Seat::first});
}

}  // namespace qiguan::testing
