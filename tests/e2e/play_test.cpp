// Playing on the full screen, by every means of input.
#include <csignal>
#include <string>

#include "tests/e2e/playing.h"
#include "tests/support/skip.h"

namespace qiguan::testing {
namespace {

// Red's left cannon goes to the general's file.
void click_cannon_to_centre(Terminal& terminal) {
    const auto far_cannon = terminal.find("炮");
    const auto far_general = terminal.find("將");
    const auto general = terminal.find("帥");
    REQUIRE((far_cannon && far_general && general));
    const int row = general->row - (far_cannon->row - far_general->row);
    terminal.click({far_cannon->column, row});
    terminal.click({general->column, row});
}

}  // namespace

TEST_CASE_METHOD(PlayerHome,
                 "a whole game against the computer is played with two keys, and then a rematch") {
    const auto [game, keys] =
        GENERATE(table<std::string, std::string>({{"xiangqi", "n\rn\r"}, {"othello", "n\r"}}));
    Terminal terminal = open({game, "--level", "3", "--seed", "1"});
    terminal.wait_for(your_move);
    for (std::string before; before.find("over") == std::string::npos; before = saved_state()) {
        terminal.type(keys);
        terminal.wait_until("the next turn", [&] {
            if (const auto anyway = terminal.find("Play it anyway")) {
                terminal.click(*anyway);
                terminal.wait_for_no("Play it anyway");
            }
            const std::string state = saved_state();
            return state != before && !state.ends_with("playing second");
        });
    }
    terminal.wait_for("Rematch");
    CHECK(saved_fact("result") != "none");
    terminal.click(*terminal.find("Rematch"));
    terminal.wait_until("the computer to open the second game", [&] { return saves().size() == 2; });
}

TEST_CASE_METHOD(PlayerHome, "Enter alone leads from the home menu to a game") {
    Terminal terminal = open({});
    terminal.wait_for(home_menu);
    terminal.type("\r");
    terminal.wait_for_no(home_menu);
    terminal.type("\r");
    open_with_cannon(terminal);
    terminal.type("q");
    terminal.wait_for("Continue");
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.unrestored_modes().empty());
}

TEST_CASE_METHOD(PlayerHome, "arrows, hjkl and the keypad all move a piece") {
    // The cursor goes to the bottom left corner, picks up the chariot and takes it two points up.
    const auto [left, down, up, confirm] = GENERATE(table<std::string, std::string, std::string, std::string>(
        {{"\033OD", "\033OB", "\033OA", "\r"},
         {"h", "j", "k", " "},
         {"4", "2", "8", "5"},
         {"\033Ot", "\033Or", "\033Ox", "\033OM"}}));
    Terminal terminal = open({"xiangqi", "--opponent", "human"});
    terminal.wait_for("to move");
    for (int step = 0; step < 9; ++step) terminal.type(left + down);
    terminal.type(confirm + up + up + confirm);
    wait_for_state(terminal, "1 playing");
    CHECK_THAT(contents_of(saves().back()), Catch::Contains("play first a0a2"));
}

TEST_CASE_METHOD(PlayerHome, "the mouse moves a piece") {
    Terminal terminal =
        open({"xiangqi", "--opponent", "human", "--lang", "zh"}, GENERATE(Window{80, 24}, Window{200, 60}));
    terminal.wait_for("帥");
    click_cannon_to_centre(terminal);
    wait_for_state(terminal, "1 playing");
    CHECK_THAT(contents_of(saves().back()), Catch::Contains("play first b2e2"));
}

TEST_CASE_METHOD(PlayerHome, "the mouse moves a piece inside a real tmux, under its status bar") {
    if (!find_program("tmux")) return report_skipped("tmux is not installed");
    const std::string configuration =
        folder.write("tmux.conf", "set -g exit-unattached on\nset -g mouse on\n");
    Terminal terminal(other_command({"tmux", "-S", folder / "tmux", "-f", configuration, "new-session",
                                     program_path(), "xiangqi", "--opponent", "human", "--lang", "zh"}));
    terminal.wait_for("帥");
    click_cannon_to_centre(terminal);
    wait_for_state(terminal, "1 playing");
    CHECK_THAT(contents_of(saves().back()), Catch::Contains("play first b2e2"));
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
}

TEST_CASE_METHOD(PlayerHome, "an illegal move says why, even typed through an input method") {
    Terminal terminal = open(easy_game);
    terminal.wait_for(your_move);
    terminal.type("：ｂ０ｄ１\r");
    terminal.wait_for("leg is blocked");
    CHECK(saves().empty());
}

TEST_CASE_METHOD(PlayerHome, "undo goes back to the player's own turn, and redo returns") {
    Terminal terminal = open(easy_game);
    open_with_cannon(terminal);
    const std::string position = saved_fact("position");
    terminal.type("u");
    wait_for_state(terminal, "0 playing first");
    terminal.wait_for_no("h2e2");
    terminal.type(":redo\r");
    wait_for_state(terminal, "2 playing first");
    CHECK(saved_fact("position") == position);
}

TEST_CASE_METHOD(PlayerHome, "keys answer while the computer thinks, and it can be made to move now") {
    Terminal terminal = open({"xiangqi", "--movetime", "600000", "--moves", "a0a1 i9i8 a1f1"});
    terminal.wait_for("thinking");
    terminal.type(":marker");
    terminal.wait_for("marker");
    terminal.press(Keystroke::escape);
    terminal.wait_for_no("marker");
    CHECK(saved_state() == "3 playing second");
    terminal.type(":now\r");
    wait_for_state(terminal, "4 playing first");
}

TEST_CASE_METHOD(PlayerHome, "no move that was shown is lost to SIGKILL, and Continue brings the game back") {
    {
        Terminal terminal = open(easy_game);
        open_with_cannon(terminal);
        terminal.process().signal(SIGKILL);
        CHECK(terminal.wait_for_exit() == 128 + SIGKILL);
    }
    Terminal terminal = open({});
    terminal.wait_for("Continue");
    terminal.type("\r");
    terminal.wait_for("h2e2");
    terminal.type(":a0a1\r");
    wait_for_state(terminal, "4 playing first");
    CHECK(saves().size() == 1);
}

TEST_CASE_METHOD(PlayerHome, "a save that cannot be written is told, and play goes on") {
    environment["XDG_DATA_HOME"] = folder.write("a-file", "");
    Terminal terminal = open(easy_game);
    terminal.wait_for(your_move);
    terminal.type(":h2e2\r");
    terminal.wait_for("NOT SAVED");
    terminal.wait_for("Black played");
}

TEST_CASE_METHOD(PlayerHome, "Chinese is chosen by a locale that is not installed, or in the menu for good") {
    SECTION("by the locale") {
        environment["LANG"] = "zh_CN.UTF-8";
    }
    SECTION("in the menu") {
        Terminal terminal = open({});
        terminal.wait_for("中文");
        terminal.click(*terminal.find("中文"));
        terminal.wait_for("English");
    }
    Terminal terminal = open({"xiangqi"});
    terminal.wait_for("轮到你");
    terminal.wait_for("帥");
}

TEST_CASE_METHOD(PlayerHome, "a move is heard through ALSA") {
    const std::string tape = folder.write("tape.raw", "");
    environment["ALSA_CONFIG_PATH"] = folder.write(
        "alsa.conf", "pcm.default { type file; slave.pcm { type null }; format raw; file \"" + tape + "\" }");
    Terminal terminal = open(easy_game);
    open_with_cannon(terminal);
    terminal.wait_until("a sound",
                        [&] { return contents_of(tape).find_first_not_of('\0') != std::string::npos; });
    CHECK(terminal.bells() == 0);
}

}  // namespace qiguan::testing
