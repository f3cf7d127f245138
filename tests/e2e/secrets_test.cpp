// Hidden pieces and codes, as another player or another account could come by them.
#include <array>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/os/files.h"
#include "tests/e2e/playing.h"

namespace qiguan::testing {
namespace {

using Catch::Contains;

const std::string own_layout = "giacedhfkbcgfieijkdhhljgj";

// What follows the start of a save's line.
std::string saved_field(const std::string& path, const std::string& start) {
    const std::string save = contents_of(path);
    for (const std::string_view line : Lines(save))
        if (line.starts_with(start)) return std::string(split_first_word(line.substr(start.size())).first);
    FAIL("no " << start << " in " << save);
    return {};
}

}  // namespace

TEST_CASE_METHOD(PlayerHome, "in plain mode the curtain falls before the keyboard is passed") {
    environment["TERM"] = GENERATE("xterm-256color", "dumb");
    Terminal terminal =
        open({"junqi", "--mode", "dark", "--opponent", "human", "--plain", "--ascii"}, {80, 100});
    const auto take_turn = [&](const std::string& side, const std::string& line) {
        terminal.wait_for("Pass the keyboard to " + side);
        CHECK_THAT(terminal.screen(), !Contains("Mar") && !Contains(own_layout));
        terminal.type("\r");
        terminal.wait_for("Mar");
        terminal.type(line + "\r");
    };
    take_turn("Red", "layout " + own_layout);
    take_turn("Blue", "layout " + own_layout);
    take_turn("Red", "a6-b5");
    take_turn("Blue", "quit");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK_FALSE(terminal.shows("Mar"));
}

TEST_CASE_METHOD(PlayerHome, "among four, the curtain names no piece that the next player has lost") {
    Terminal terminal =
        open({"junqi4", "--players", "computer,human,computer,human", "--plain", "--ascii", "--moves",
              "ready ready ready ready i6-i7 l9-i9 h12-h13 f8-e8 i7-i9", "--seed", "1"},
             {80, 100});
    terminal.wait_for("Pass the keyboard to East");
    CHECK_THAT(terminal.screen(), Contains("South played i7-i9 both.") && !Contains("Col5"));
    terminal.type("\r");
    terminal.wait_for("=Col5");
    terminal.type("quit\r");
    CHECK(terminal.wait_for_exit() == 0);
}

// Two saves that differ only in what is hidden must give the same output.
TEST_CASE_METHOD(PlayerHome, "every command shows an unfinished game as its player may see it") {
    const bool is_dark = GENERATE(true, false);
    const std::string start =
        "qiguan-save 1\ngame junqi\nstate 2 playing first\nplayer first human Ann\n"
        "player second computer \"\" \"\" 1\n";
    const auto dark = [&](const std::string& hidden) {
        return start + "option mode dark\nplay first \"layout " + own_layout + "\"\nplay second \"layout " +
               hidden + "\"\nplay first a6-b5\nplay second a7-b8\nend\n";
    };
    const auto flip = [&](const std::string& hidden) {
        return start + "option mode flip\nposition \"" + hidden + "1*l1/5/5/a4/5/5/5/5/A4/5/5/1*L3 r\"\n" +
               "play first a4-a5\nplay second a9-a8\nend\n";
    };
    const std::array saves{is_dark ? dark(own_layout) : flip("*b*C"),
                           is_dark ? dark("cegadcihfkbfhgedikjghljji") : flip("*C*b")};
    for (const Words& arguments : {Words{"info", "game"},
                                   {"convert", "game", "--to", "junqi"},
                                   {"review", "game", "--movetime", "1"},
                                   {"open", "game"}}) {
        CAPTURE(is_dark, arguments);
        std::set<std::string> outputs;
        for (const std::string& save : saves) {
            folder.write("game", save);
            const ProcessResult shown = run(arguments);
            CAPTURE(shown.errors);
            CHECK(shown.status == 0);
            outputs.insert(shown.output);
        }
        if (arguments[0] == "review") {
            CHECK_THAT(*outputs.begin(), Contains("Ann") && !Contains("qiguan level"));
        } else {
            CHECK(outputs.size() == 1);
        }
    }
    CHECK_THAT(run({"convert", "game", "--to", "junqi"}).output, Contains(is_dark ? "a7-b8" : "a9-a8"));
    CHECK(run({"convert", "game", "--to", "save"}).status == 1);
    CHECK(run({"convert", "game", "--to", "save", "--output", "/dev/stdout"}).status == 1);
    CHECK(run({"review", "game", "--movetime", "1", "--output", "noted.junqi"}).status == 1);
    CHECK(run({"convert", "game", "--to", "save", "--output", "copy"}).status == 0);
    CHECK(std::filesystem::status(folder / "copy").permissions() == std::filesystem::perms{0600});
}

TEST_CASE_METHOD(PlayerHome, "a rematch's deal follows from the last one only under --seed") {
    REQUIRE(run({"junqi", "--mode", "flip", "--opponent", "human", "--save", "first"}, "resign\n").status ==
            0);
    std::set<std::string> fresh;
    std::set<std::string> seeded;
    for (int round = 0; round < 2; ++round) {
        run({"open", "first", "--save", "next"}, "rematch\n");
        fresh.insert(saved_field(folder / "next", "deal "));
        run({"junqi", "--mode", "flip", "--opponent", "human", "--seed", "1", "--save", "next"},
            "resign\nrematch\n");
        seeded.insert(saved_field(folder / "next", "deal "));
    }
    CHECK(fresh.size() == 2);
    CHECK(seeded.size() == 1);
}

TEST_CASE_METHOD(PlayerHome, "secrets leave the command line, and can come from a file or the environment") {
    PipedProcess host(command({"host", "junqi", "--mode", "dark", "--socket", "link", "--code=sesame",
                               "--layout", own_layout, "--seed", "987654", "--save", "hosted"}));
    eventually("the host's socket", [&] { return std::filesystem::exists(folder / "link"); });
    const std::string shown = must(read_file("/proc/" + std::to_string(host.process().id()) + "/cmdline"));
    CHECK_THAT(shown, Contains("--layout") && Contains("hosted") && !Contains("sesame") &&
                          !Contains(own_layout) && !Contains("987654"));

    Words joining{"join", "--socket", "link", "--save", "joined"};
    environment["QIGUAN_LAYOUT"] = "cegadcihfkbfhgedikjghljji";
    if (GENERATE(true, false))
        environment["QIGUAN_CODE"] = "sesame";
    else
        joining.insert(joining.end(), {"--code-file", folder.write("code", "\xef\xbb\xbfsesame\r\n")});
    PipedProcess guest(command(joining));
    host.wait_for(your_move);
    CHECK_THAT(contents_of(folder / "joined"), Contains(environment["QIGUAN_LAYOUT"]));
    for (const char* save : {"hosted", "joined"})
        CHECK(std::filesystem::status(folder / save).permissions() == std::filesystem::perms{0600});
}

}  // namespace qiguan::testing
