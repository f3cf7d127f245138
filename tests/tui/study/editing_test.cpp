// The viewer as an editor.
#include <string>
#include <string_view>

#include "core/storage/drafts.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/screens/home.h"
#include "tui/study/open_record.h"

namespace qiguan::tui {
namespace {

struct EditingDesk : Driver {
    explicit EditingDesk(const Display& display = {.size = {80, 24}}) : Driver(display) {
        shell().open<HomeScreen>();
    }

    void open_text(std::string_view bytes) { open_path(shell(), folder.write("games.sgf", bytes)); }
    // Into the file that it came from, which the popup suggests.
    std::string saved() {
        type("s\ny");
        return testing::contents_of(folder / "games.sgf");
    }

    testing::TemporaryFolder folder;
};

}  // namespace

TEST_CASE_METHOD(EditingDesk, "edits to one game of a collection are saved in its place") {
    open_text(
        "(;GM[1]GN[One];B[aa])\n(;GM[1]SZ[9]GN[Two];B[ee](;W[cc])(;W[gg])(;W[aa]))\n(;GM[1]GN[Three];B[bb])");
    type("two\n");
    press(Key::Code::right);
    type("cFirst\nsecond");
    press(Key::Code::escape);
    type("3x2m");
    type("d1\n");
    press(Key::Code::escape);
    type("g\nLi\n");
    press(Key::Code::escape);
    const std::string text = saved();
    CHECK_THAT(text,
               Catch::StartsWith("(;GM[1]GN[One];B[aa])\n") && Catch::EndsWith("\n(;GM[1]GN[Three];B[bb])"));
    CHECK_THAT(text, Catch::Contains("PB[Li]") &&
                         Catch::Contains(";B[ee]C[First\nsecond]\n(;W[gg]TR[ed])\n(;W[cc]))"));
    type("zzzzz");
    CHECK_THAT(saved(), Catch::Contains(";B[ee]\n(;W[cc])\n(;W[gg])\n(;W[aa]))") && !Catch::Contains("Li"));
    type("q");
    CHECK(shows("3 games"));
}

TEST_CASE_METHOD(EditingDesk, "markup and the tree show, and a problem hides its solution") {
    open_text("(;GM[1]SZ[9]AB[aa]AW[bb]LB[ee:XYZ];B[cc](;W[dd]C[Yes])(;W[ff]))");
    CHECK((shows("XYZ") && shows("solution is hidden") && !shows("C7")));
    type("Ht");
    CHECK((shows("C7") && shows("@-o-*") && shows("`-o")));
    type("llj");
    CHECK(shows("`-@"));
}

TEST_CASE_METHOD(EditingDesk, "unsaved edits survive a hang-up, even in the middle of a comment") {
    open_text("(;GM[1]SZ[9];B[ee])");
    type("cHalf a thou");
    shell().close_all();
    shell().draw({80, 24});
    REQUIRE(has_drafts());
    open_path(shell(), folder / "games.sgf");
    type("\n");
    CHECK(shows("Half a thou"));
    CHECK_THAT(saved(), Catch::Contains("C[Half a thou]"));
    CHECK_FALSE(has_drafts());
}

TEST_CASE_METHOD(EditingDesk, "a game is pasted, copied, and reopened in another charset") {
    std::string sent;
    shell().connect_clipboard([&sent](std::string_view code) { sent = code; });
    press(Key::paste("1. f5 d6\n2. c3"));
    type("\nC2");
    CHECK(sent == "\x1b]52;c;ZjVkNmMzCg==\a");

    open_text("(;GM[1]SZ[9]CA[GBK]PB[\xb4\xd1];B[ee])");
    CHECK_FALSE(shows("棋"));
    type("E3");
    CHECK(shows("棋"));
}

TEST_CASE("the editor's screens fit every display") {
    for (const Display& display : all_displays()) {
        EditingDesk desk(display);
        desk.open_text("(;GM[1]AB[aa]AW[bb]TR[aa];B[cc](;W[dd])(;W[ff]))");
        desk.type("Htl");
        for (const char* keys : {"c", "d", "d1", "g", "C", "E", "\t"}) {
            desk.type(keys);
            CHECK_FALSE(desk.screen().empty());
            desk.press(Key::Code::escape);
        }
    }
}

}  // namespace qiguan::tui
