// The other tests believe what the harness tells them, so it is checked against a shell first.
#include "tests/e2e/home.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

TEST_CASE_METHOD(Home, "the harness sees wide characters, repeats, keys and the window's size") {
    Terminal terminal(
        other_command({"sh", "-c", R"(printf '棋馆 x\033[3b|\n'; read -r line; stty size; exit 3)"}));
    terminal.wait_for("棋馆 xxxx|");
    CHECK(terminal.find("馆") == Spot{2, 0});
    CHECK(terminal.find("|") == Spot{9, 0});
    terminal.resize({100, 30});
    terminal.press(Keystroke::enter);
    CHECK(terminal.wait_for_exit() == 3);
    CHECK(terminal.shows("30 100"));
    CHECK(terminal.unrestored_modes().empty());
    CHECK_THROWS_WITH(terminal.wait_for("never"), Catch::Contains("exit status 3"));
}

TEST_CASE_METHOD(Home, "the harness notices a terminal that was not restored") {
    Terminal terminal(
        other_command({"sh", "-c", R"(stty -echo; printf '\033[?1049h\033[?25l\033[?1000h\a')"}));
    terminal.wait_for_exit();
    CHECK(terminal.unrestored_modes() ==
          "echo or line editing is off, the alternate screen is on, the cursor is hidden, the mouse is "
          "reported");
    CHECK(terminal.bells() == 1);
}

TEST_CASE_METHOD(Home, "the harness keeps a piped command's output, errors and status apart") {
    const ProcessResult finished =
        testing::run(other_command({"sh", "-c", "cat; echo oops >&2; kill $$"}), "moves: 2\n");
    CHECK(finished.fact("moves") == "2");
    CHECK(finished.errors == "oops\n");
    CHECK(finished.status == 128 + 15);
}

}  // namespace qiguan::testing
