// The Explorer, and the library's screens.
#include <string>

#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/library/import_screen.h"
#include "tui/library/library_screen.h"
#include "tui/screens/home.h"
#include "tui/study/open_record.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

struct LibraryDesk : Driver {
    explicit LibraryDesk(const Display& display = {.size = {80, 24}}) : Driver(display) {
        shell().open<HomeScreen>();
        folder.write("a.pgn",
                     "[Game \"Chinese Chess\"]\n[Red \"Ann\"]\n[Black \"Bo\"]\n1. h2e2 h9g7 2. h0g2 1-0\n\n"
                     "[Game \"Chinese Chess\"]\n[Red \"Cy\"]\n[Black \"Di\"]\n1. c3c4 0-1\n");
        folder.write("broken.sgf", "?");
    }

    void import_all() {
        open_import(shell(), folder.path());
        wait_for(tr(msg("All files have been read.")));
    }

    testing::TemporaryFolder folder;
};

}  // namespace

TEST_CASE_METHOD(LibraryDesk, "the Explorer follows the board, and a digit plays its move") {
    open_path(shell(), folder.write("one.txt", "f5d6\n"));
    type("O");
    CHECK((shows("Explorer: masters") && shows("WTHOR")));
    type("111");
    CHECK(shows("Perpendicular opening"));
    type("O");
    wait_for("No game went on from here.");
    type("O");
    CHECK(!shows("Explorer"));
}

TEST_CASE_METHOD(LibraryDesk, "added games are found by a search, and open in the viewer") {
    import_all();
    CHECK((shows("Games added: 2.") && shows("broken.sgf")));
    open_library(shell());
    click("Player");
    type("cy\n1");
    wait_for("Cy - Di");
    CHECK(!shows("Ann"));
    type("\n");
    wait_for("c3c4");
}

TEST_CASE("the library is searched by position on every display") {
    for (const Display& display : all_displays()) {
        LibraryDesk desk(display);
        desk.import_all();
        open_library(desk.shell());
        desk.type("21");
        desk.wait_for("100%");
        desk.type("1L");
        desk.wait_for("Ann - Bo");
        CHECK(!desk.shows("Cy"));
    }
}

TEST_CASE("the masters' Explorer fits on every display") {
    for (const Display& display : all_displays())
        for (const char* game : {"1", "2", "3"}) {
            LibraryDesk desk(display);
            open_explorer(desk.shell(), ExplorerSource::masters);
            desk.type(game);
            desk.type("11111111");
            CHECK(desk.shows("%"));
        }
}

}  // namespace qiguan::tui
