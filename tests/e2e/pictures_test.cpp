// The choice of a look, pictures on a terminal, and qiguan diagram.
#include <chrono>
#include <cstddef>
#include <string>
#include <thread>

#include "tests/e2e/playing.h"

namespace qiguan::testing {
namespace {

constexpr const char* sixel_start = "\033P0;1";

bool has_sent(const Terminal& terminal, const std::string& code, std::size_t since = 0) {
    return terminal.received().find(code, since) != std::string::npos;
}

void wait_for_images(Terminal& terminal) {
    terminal.wait_until("a picture", [&] { return terminal.images() > 0; });
}

// Fontconfig then knows only of the fonts of that family.
std::string fonts_of_family(const Home& home, const std::string& family) {
    return home.folder.write(
        "fonts.conf",
        "<fontconfig><dir>/usr/share/fonts</dir><cachedir>/var/cache/fontconfig</cachedir>"
        "<cachedir>" +
            home.folder / "cache" +
            "</cachedir>"
            "<selectfont><rejectfont><pattern/></rejectfont><acceptfont><pattern>"
            "<patelt name='family'><string>" +
            family +
            "</string></patelt>"
            "</pattern></acceptfont></selectfont></fontconfig>");
}

}  // namespace

TEST_CASE_METHOD(PlayerHome, "each terminal gets the best look that it can draw, or the one asked for") {
    Terminal kitty = open(easy_game, {.drawing = Drawing::kitty});
    wait_for_images(kitty);
    Terminal sixel = open(easy_game, {.drawing = Drawing::sixel});
    sixel.wait_until("a sixel", [&] { return has_sent(sixel, sixel_start); });

    Terminal without = open({"xiangqi", "--boards", "pictures"});
    without.wait_for("─┼─");
    CHECK_FALSE(has_sent(without, sixel_start));
    Terminal in_ascii = open({"xiangqi", "--boards", "ascii"}, {.drawing = Drawing::kitty});
    in_ascii.wait_for("-+-");
    CHECK(in_ascii.images() == 0);

    environment["TERM"] = "tmux-256color";
    Terminal in_tmux = open(easy_game, {.drawing = Drawing::sixel});
    in_tmux.wait_for("─┼─");
    CHECK_FALSE((has_sent(in_tmux, sixel_start) || has_sent(in_tmux, "\033_G")));
}

TEST_CASE_METHOD(PlayerHome, "a silent terminal gets ASCII, and its late answers are no keys") {
    Terminal terminal = open({"xiangqi", "--opponent", "human"}, {.drawing = Drawing::silent});
    terminal.wait_for("-+-");
    // As keys, these would ask for a hint, pick up a piece and open the prompt.
    terminal.type("\033[2;2R\033[3;2R\033_Gi=31;ENOTSUPPORTED:quit\033\\\033[?62;22c");
    terminal.wait_for("─┼─");
    terminal.type(":h2e2\r");
    wait_for_state(terminal, "1 playing");
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.unrestored_modes().empty());
}

TEST_CASE_METHOD(PlayerHome, "no image outlasts a small window, a suspension or the program") {
    environment["PS1"] = "shell> ";
    Terminal terminal(other_command({"sh", "-i"}), {.drawing = Drawing::kitty});
    terminal.wait_for("shell>");
    terminal.type("'" + program_path() + "' othello\r");
    wait_for_images(terminal);
    terminal.resize({60, 10, false, Drawing::kitty});
    terminal.wait_for("80x23");
    CHECK(terminal.images() == 0);
    terminal.resize({100, 30, false, Drawing::kitty});
    wait_for_images(terminal);
    terminal.type("\x1a");
    terminal.wait_for("Stopped");
    CHECK(terminal.unrestored_modes().empty());
    terminal.type("fg; echo ended with $?\r");
    wait_for_images(terminal);
    terminal.type("q");
    terminal.wait_for("ended with 0");
    CHECK(terminal.unrestored_modes().empty());
}

TEST_CASE_METHOD(PlayerHome, "Ctrl-Z in the middle of a picture loses none of it") {
    environment["PS1"] = "shell> ";
    Terminal terminal(other_command({"sh", "-i"}), {160, 50, false, Drawing::kitty});
    terminal.wait_for("shell>");
    terminal.type("'" + program_path() + "' xiangqi\r");
    wait_for_images(terminal);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));  // unread output piles up
    terminal.type("\x1a");
    terminal.wait_for("Stopped");
    const auto times_sent = [&](const std::string& code) {
        int times = 0;
        for (std::size_t at = 0; (at = terminal.received().find(code, at)) != std::string::npos; ++at)
            ++times;
        return times;
    };
    CHECK(times_sent("\033_Ga=T") == times_sent("\033_Ga=d"));
    terminal.type("fg; echo ended with $?\r");
    wait_for_images(terminal);
    terminal.type("q");
    terminal.wait_for("ended with 0");
}

TEST_CASE_METHOD(PlayerHome, "the curtain takes every image of an army away") {
    Terminal terminal = open({"junqi", "--mode", "dark", "--opponent", "human"}, {.drawing = Drawing::kitty});
    terminal.wait_for("to Red");
    CHECK_FALSE(has_sent(terminal, "a=T"));
    terminal.type("\r");
    wait_for_images(terminal);
    terminal.type("r\r");
    terminal.wait_for("to Blue");
    CHECK(terminal.images() == 0);
}

TEST_CASE_METHOD(PlayerHome, "a click is understood in its SGR form, beyond column 223") {
    environment["TERM"] = "tmux-256color";
    Terminal terminal = open({"othello", "--opponent", "human"}, {600, 24});
    terminal.wait_for("◆");
    const Spot target = *terminal.find("◆");
    REQUIRE(target.column > 223);
    terminal.wait_until("SGR reports", [&] { return has_sent(terminal, "\033[?1006h"); });
    terminal.click(target);
    wait_for_state(terminal, "1 playing");
    CHECK_THAT(contents_of(saves().back()), Catch::Contains("play first d3"));
}

TEST_CASE_METHOD(PlayerHome, "qiguan diagram writes PNG and SVG, of the position that is named") {
    for (const char* game : {"xiangqi", "go", "othello", "junqi"}) {
        CAPTURE(game);
        CHECK(run({"diagram", "--game", game, "--output", "a.png"}).status == 0);
        CHECK(contents_of(folder / "a.png").starts_with("\x89PNG"));
    }
    folder.write("game.sgf", "(;GM[1]SZ[9];B[cc];W[gg])");
    CHECK(run({"diagram", "game.sgf", "--ply", "1", "--output", "a.png"}).status == 0);
    CHECK(run({"diagram", "game.sgf", "--output", "b.png"}).status == 0);
    CHECK(run({"diagram", "--game", "go", "--size", "9", "--moves", "C7", "--output", "c.png"}).status == 0);
    CHECK(contents_of(folder / "a.png") != contents_of(folder / "b.png"));
    CHECK(contents_of(folder / "a.png") == contents_of(folder / "c.png"));

    CHECK(run({"diagram", "game.sgf", "--output", "a.svg"}).status == 0);
    CHECK_THAT(contents_of(folder / "a.svg"), Catch::Contains("<svg") && !Catch::Contains("<text"));
    CHECK(run({"diagram", "game.sgf"}).status == 2);
    CHECK(run({"diagram", "game.sgf", "--output", "a.gif"}).status == 2);
    CHECK(run({"diagram", "game.sgf", "--output", "no/such/folder.png"}).status == 1);
}

TEST_CASE_METHOD(PlayerHome, "a diagram gives away neither army of an unfinished game at one keyboard") {
    REQUIRE(run({"junqi", "--mode", "dark", "--opponent", "human", "--layout", "random", "--save", "game"},
                "quit\n")
                .status == 0);
    const ProcessResult refused = run({"diagram", "game", "--output", "a.png"});
    CHECK(refused.status == 1);
    CHECK_THAT(refused.errors, Catch::Contains("hidden pieces"));
}

TEST_CASE_METHOD(PlayerHome, "without a Chinese font a diagram has letters, and the screen has text") {
    environment["FONTCONFIG_FILE"] = fonts_of_family(*this, "DejaVu Sans");
    const ProcessResult diagram = run({"diagram", "--game", "xiangqi", "--output", "a.png"});
    CHECK(diagram.status == 0);
    CHECK_THAT(diagram.errors, Catch::Contains("No Chinese font"));
    CHECK(run({"diagram", "--game", "xiangqi", "--ascii", "--output", "b.png"}).errors.empty());
    CHECK(contents_of(folder / "a.png") == contents_of(folder / "b.png"));
    open(easy_game, {.drawing = Drawing::kitty}).wait_for("帥");

    environment["FONTCONFIG_FILE"] = fonts_of_family(*this, "None at all");
    const ProcessResult refused = run({"diagram", "--game", "go", "--output", "c.png"});
    CHECK(refused.status == 1);
    CHECK_THAT(refused.errors, Catch::Contains("need a font"));
}

}  // namespace qiguan::testing
