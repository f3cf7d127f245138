// The puzzle screens, as a player uses them.
#include <cstddef>
#include <memory>
#include <string>

#include "core/storage/player_database.h"
#include "games/catalog.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/puzzles/puzzle_menu.h"
#include "tui/puzzles/puzzle_screen.h"
#include "tui/screens/home.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

using testing::must;

constexpr const char* straight_three_sgf =
    "(;SZ[9]AW[da][ab][bb][cb][db]AB[ea][eb][ac][bc][cc][dc][ec](;B[ba]C[Correct])(;B[aa];W[ba]C[Two "
    "eyes.]))";

}  // namespace

TEST_CASE("puzzles of every game fit every display, with their hints and solutions") {
    const Display display = GENERATE(from_range(all_displays()));
    for (const GameKind* kind : catalog()) {
        if (!kind->puzzles) continue;
        Driver driver(display);
        open_puzzles(driver.shell(), kind);
        CHECK(driver.shows(tr(msg("Daily puzzle"))));
        driver.type("3");
        CHECK(driver.shows(tr(kind->puzzles->themes.front().title)));
        open_puzzle_screen(driver.shell(), *kind,
                           {.first = PuzzleSet(kind->puzzles->rows()).entries().size() - 1});
        for (const char* key : {"i", "i", "i"}) {
            driver.type(key);
            CHECK(driver.shows(tr(msg("Coach"))));
        }
        driver.type("v");
        CHECK(driver.shows(tr(msg("This is the solution."))));
    }
}

TEST_CASE("a solved puzzle raises the rating, from the home menu on") {
    Driver driver;
    const GameKind& kind = *catalog().front();
    driver.shell().open<HomeScreen>();
    driver.type("p");
    CHECK(driver.shows("Your puzzle rating is 1000. You have solved 0 of"));
    open_puzzle_screen(driver.shell(), kind, {.first = 0});
    CHECK(driver.shows("Mate in one move."));
    driver.type(
        ":" + must(read_puzzle_row(PuzzleSet(kind.puzzles->rows()).entries().front().row)).solution.front() +
        "\n");
    CHECK(driver.shows("Solved!"));
    CHECK(driver.shows("(+"));
    driver.press(Key::Code::escape);
    CHECK(driver.shows("You have solved 1 of"));
}

TEST_CASE("a file's wrong line is played out, and its list remembers the results") {
    Driver driver;
    const testing::TemporaryFolder folder;
    const std::string path = folder.write("book.sgf", std::string(straight_three_sgf) + "(;SZ[9];B[aa])");
    open_puzzles(driver.shell(), must(find_game(catalog(), "go")));
    driver.type("6" + path + "\n\n");
    CHECK(driver.shows("Problem 1 of 2"));
    driver.type(":A9\n");
    CHECK(driver.shows("A9 is wrong."));
    CHECK(driver.shows("Two eyes."));
    driver.wait_for("B9");
    driver.type("\n:B9\n");
    CHECK(driver.shows("Solved!"));
    driver.type("\n");
    CHECK(driver.shows("This problem cannot be shown"));
    driver.type("\n");
    CHECK(driver.shows("That was the last problem."));
    driver.type("\n");
    CHECK(driver.shows("failed"));
}

TEST_CASE("a guest's puzzles reach no file") {
    Driver driver;
    driver.context().is_guest = true;
    open_puzzles(driver.shell());
    CHECK_FALSE(driver.shows("Open problems"));
    driver.type("1v");
    CHECK(driver.shows("This is the solution."));
    CHECK_FALSE(has_player_database());
}

TEST_CASE("the viewer says whether a group can live") {
    Driver driver;
    const RecordFile file = must(open_record_text(catalog(), straight_three_sgf));
    open_viewer(driver.shell(), *file.kind, file.read(0));
    driver.type("V");
    CHECK(driver.shows("Put the cursor on a stone"));
    driver.type("hhhhhhhhkkkkkkkkjV");
    driver.wait_for("Black first, at B9: The group dies.");
}

}  // namespace qiguan::tui
