// Terminals of every kind and size, and what can happen to one in the middle of a game.
#include <algorithm>
#include <csignal>
#include <cstddef>
#include <string>

#include "tests/e2e/playing.h"

namespace qiguan::testing {
namespace {

bool is_ascii(const std::string& bytes) {
    return std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
}

// Output is in order, so once a typed word has come and gone, the screen before it was complete.
std::string settled_screen(Terminal& terminal) {
    terminal.type(":marker");
    terminal.wait_for("marker");
    terminal.type("-end");
    terminal.wait_for("marker-end");
    std::string screen = terminal.screen();
    terminal.press(Keystroke::escape);
    terminal.wait_for_no("marker");
    return screen;
}

}  // namespace

TEST_CASE_METHOD(PlayerHome, "every game looks the same under xterm-256color, tmux, linux and vt100") {
    const Words game = GENERATE(Words{"xiangqi"}, Words{"go", "--size", "19"}, Words{"othello"},
                                Words{"junqi", "--mode", "flip"});
    folder.write("config/qiguan/config", "stones = letters\ncolour = off\n");
    std::string first_screen;
    for (const char* name : {"xterm-256color", "tmux-256color", "linux", "vt100"}) {
        CAPTURE(game[0], name);
        environment["TERM"] = name;
        Words arguments = game;
        arguments.emplace_back("--ascii");
        Terminal terminal = open(arguments, {80, 23});
        terminal.wait_for(your_move);
        const std::string screen = settled_screen(terminal);
        if (first_screen.empty()) first_screen = screen;
        CHECK(screen == first_screen);
        terminal.type("q");
        CHECK(terminal.wait_for_exit() == 0);
        CHECK(terminal.unrestored_modes().empty());
    }
}

TEST_CASE_METHOD(PlayerHome, "a move is played and the terminal restored, whatever TERM says") {
    environment["TERM"] =
        GENERATE("xterm-256color", "tmux-256color", "screen", "linux", "vt100", "no-such-terminal");
    CAPTURE(environment["TERM"]);
    Terminal terminal = open(easy_game);
    open_with_cannon(terminal);
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.unrestored_modes().empty());
}

TEST_CASE_METHOD(PlayerHome, "a terminal that is dumb or has no name gets plain mode") {
    environment["TERM"] = GENERATE("dumb", "", "unset");
    if (environment["TERM"] == "unset") environment.erase("TERM");
    Terminal terminal = open(easy_game);
    terminal.wait_for(your_move);
    terminal.type("h2e2\r");
    terminal.wait_for("Black played");
    terminal.type("\x04");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.received().find('\x1b') == std::string::npos);
    CHECK(terminal.unrestored_modes().empty());
}

TEST_CASE_METHOD(PlayerHome, "where the locale is not UTF-8, nothing but ASCII is written") {
    const Words arguments =
        GENERATE(Words{}, Words{"xiangqi"}, Words{"go"}, Words{"othello"}, Words{"junqi", "--mode", "flip"});
    for (const char* locale : {"C", "xx_XX.ISO-8859-1"}) {
        CAPTURE(arguments, locale);
        environment["LC_ALL"] = locale;
        Terminal terminal = open(arguments);
        terminal.wait_for(arguments.empty() ? home_menu : your_move);
        terminal.type("q");
        CHECK(terminal.wait_for_exit() == 0);
        CHECK(is_ascii(terminal.received()));
    }
}

TEST_CASE_METHOD(PlayerHome, "stones are round only where the terminal draws them one cell wide") {
    Terminal narrow = open({"othello"});
    narrow.wait_for(your_move);
    narrow.wait_for("● │ ●");

    Terminal wide = open({"othello"}, {.wide_stones = true});
    wide.wait_for(your_move);
    CHECK_THAT(settled_screen(wide), Catch::Contains("O │ X") && !Catch::Contains("口"));
}

TEST_CASE_METHOD(PlayerHome, "NO_COLOR and --no-color leave out every colour") {
    const auto writes_colour = [this](const Words& arguments) {
        Terminal terminal = open(arguments);
        terminal.wait_for(your_move);
        return terminal.received().find("8;5;") != std::string::npos ||
               terminal.received().find("\033[31m") != std::string::npos;
    };
    CHECK(writes_colour({"xiangqi"}));
    CHECK_FALSE(writes_colour({"xiangqi", "--no-color"}));
    environment["NO_COLOR"] = "1";
    CHECK_FALSE(writes_colour({"xiangqi"}));
}

TEST_CASE_METHOD(PlayerHome, "shrinking to 1x1 and back does no harm") {
    Terminal terminal = open(easy_game);
    open_with_cannon(terminal);
    const std::string before = settled_screen(terminal);
    terminal.resize({60, 10});
    terminal.wait_for("80x23");
    for (const Window window : {Window{1, 1}, {200, 1}, {1, 60}, {200, 60}, {1, 1}}) {
        const std::size_t received = terminal.received().size();
        terminal.resize(window);
        terminal.wait_until("a repaint", [&] { return terminal.received().size() > received; });
    }
    terminal.resize({80, 24});
    terminal.wait_for(your_move);
    CHECK(settled_screen(terminal) == before);
}

TEST_CASE_METHOD(PlayerHome, "a window that starts too small recovers when it grows") {
    Terminal terminal = open(easy_game, {1, 1});
    terminal.wait_until("a first screen", [&] { return !terminal.received().empty(); });
    terminal.resize({80, 24});
    open_with_cannon(terminal);
}

TEST_CASE_METHOD(PlayerHome, "Ctrl-Z gives the shell a sound terminal, and fg brings the game back") {
    environment["PS1"] = "shell> ";
    Terminal terminal(other_command({"sh", "-i"}));
    terminal.wait_for("shell>");
    terminal.type("'" + program_path() + "' xiangqi --level 1\r");
    terminal.wait_for(your_move);
    terminal.type("\x1a");
    terminal.wait_for("Stopped");
    CHECK(terminal.unrestored_modes().empty());
    terminal.resize({60, 10});
    // The old prompt shows again before the program has ended, so the end is known by its status.
    terminal.type("fg; echo ended with $?\r");
    terminal.wait_for("80x23");
    terminal.resize({80, 24});
    open_with_cannon(terminal);
    terminal.type("q");
    terminal.wait_for("ended with 0");
    CHECK(terminal.unrestored_modes().empty());
}

TEST_CASE_METHOD(PlayerHome,
                 "Ctrl-C and SIGTERM end even a long search, with the game saved and the terminal restored") {
    Terminal terminal = open({"xiangqi", "--movetime", "600000", "--moves", "a0a1 i9i8 a1f1"});
    terminal.wait_for("thinking");
    CHECK_FALSE(terminal.unrestored_modes().empty());
    if (GENERATE(true, false))
        terminal.type("\x03");
    else
        terminal.process().signal(SIGTERM);
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.unrestored_modes().empty());
    CHECK(saved_fact("moves") == "3");
}

TEST_CASE_METHOD(PlayerHome, "a terminal that hangs up ends the program") {
    Terminal terminal = open(easy_game);
    open_with_cannon(terminal);
    terminal.hang_up();
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(saved_fact("moves") == "2");
}

TEST_CASE_METHOD(PlayerHome, "a name in a save cannot send codes to the terminal") {
    REQUIRE(run({"xiangqi", "--opponent", "human", "--save", "game"}, "h2e2\n").status == 0);
    std::string save = contents_of(folder / "game");
    const std::string nameless = "player first human \"\"";
    save.replace(save.find(nameless), nameless.size(), "player first human \"Eve\033]0;x\007\"");
    Terminal terminal = open({"open", folder.write("game", save)});
    terminal.wait_for("Eve");
    CHECK(terminal.received().find("\033]0;") == std::string::npos);
}

}  // namespace qiguan::testing
