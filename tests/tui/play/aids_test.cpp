// What the play screen tells and offers besides moves.
#include <string>

#include "core/session/local_session.h"
#include "core/storage/save_list.h"
#include "games/catalog.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/play/screen.h"
#include "tui/screens/saves.h"

namespace qiguan::tui {
namespace {

int moves_in_save() {
    return list_saves(catalog()).at(0).summary->moves;
}

}  // namespace

TEST_CASE("looking back shows earlier positions, and neither undoes nor plays a move") {
    Driver driver;
    driver.play("othello", {}, {}, "f5 d6 c3");
    const std::string present = driver.screen();
    driver.type(",");
    CHECK(driver.shows("Looking back: move 2 of 3."));
    CHECK(driver.shows("Empty squares: 58"));
    driver.press(Key::Code::home);
    CHECK(driver.shows("Empty squares: 60"));
    driver.press(Key::Code::left);
    driver.type(" 5.");
    CHECK(driver.shows("Empty squares: 59"));
    driver.type("\n");
    CHECK(driver.screen() == present);
    CHECK(moves_in_save() == 3);

    driver.press(Key::Code::wheel_up);
    driver.type(":d3\n");
    CHECK(driver.shows("Empty squares: 56"));
}

TEST_CASE("looking back in dark Junqi ends before the keyboard is passed") {
    Driver driver;
    driver.play("junqi", {{{"mode", "dark"}}}, {},
                "layout abcchddheekhfkgjjjggiiilf layout abcchddheekhfkgjjjggiiilf a6-b5 a7-b8");
    driver.type("\n:e6-d5\n,");
    CHECK(driver.shows("Looking back"));
    driver.type("\n\n\n");
    CHECK_FALSE(driver.shows("Looking back"));
    CHECK(driver.shows("Blue to move."));
}

TEST_CASE("the computer's opinion shows only when it is asked for, and until the next move") {
    Driver driver;
    driver.play("xiangqi", {.position = "3k5/9/9/9/9/9/9/9/1pR6/RN2K4 w"}, {false, true});
    driver.type(":c1b1\n");
    driver.wait_for("Your move.");
    CHECK_FALSE(driver.shows("Red wins in"));
    CHECK_FALSE(driver.shows("Red is winning"));
    driver.type("e");
    driver.wait_for("Estimate: Red");
    driver.type("u");
    CHECK_FALSE(driver.shows("Estimate"));
}

TEST_CASE("Go's estimate is in points") {
    Driver driver;
    driver.play("go", {{{"size", "9"}, {"handicap", "5"}}});
    driver.type(":形势\n");
    driver.wait_for("Estimate: Black leads by about");
}

TEST_CASE("a game's aids are switched from its menu, where they apply") {
    Driver driver;
    driver.play("junqi", {{{"mode", "dark"}}}, {false, true});
    driver.type("\t");
    CHECK_FALSE(driver.shows("Move now"));
    CHECK_FALSE(driver.shows("Offer a draw"));
    driver.click("What a piece can be: off");
    CHECK(driver.context().settings.is_on("junqi.helper"));

    driver.play("junqi", {{{"mode", "flip"}}});
    driver.type("\t");
    CHECK_FALSE(driver.shows("What a piece can be"));
}

TEST_CASE("a rematch shows the running score, and the list of saves the result, level and board") {
    Driver driver;
    const MatchConfig config{.setup = {{{"size", "9"}}},
                             .players = {{}, {.type = PlayerType::computer, .level = 1}}};
    driver.shell().open<PlayScreen>(testing::must(LocalSession::start(
        driver.context().loop, *testing::must(find_game(catalog(), "go")), {config.setup}, config)));
    driver.type(":E5\n");
    driver.type(":认输\n");
    CHECK(driver.shows("You lose."));
    driver.click("Rematch");
    CHECK(driver.shows("you 0, opponent 1"));
    driver.shell().open<SavesScreen>();
    CHECK_THAT(driver.screen(), Catch::Contains("Go 9x9, level 1, lost"));
}

TEST_CASE("a clock leaves the level whole, and counts byo-yomi periods") {
    Driver driver;
    const MatchConfig config{.players = {{}, {.type = PlayerType::computer, .level = highest_level}},
                             .clock = testing::must(read_time_control("0+5x30"))};
    const GameKind& xiangqi = *testing::must(find_game(catalog(), "xiangqi"));
    driver.shell().open<PlayScreen>(
        testing::must(LocalSession::start(driver.context().loop, xiangqi, {}, config)));
    CHECK_THAT(driver.screen(), Catch::Contains("level 10"));
    CHECK(driver.shows("00:30 (5)"));
}

}  // namespace qiguan::tui
