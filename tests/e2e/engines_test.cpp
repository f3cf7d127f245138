// Outside engines and `qiguan analyse`. qiguan's own protocols stand in for other people's engines.
#include <csignal>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "tests/e2e/home.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

using Catch::Contains;

std::string own_engine(const std::string& protocol, const std::string& game) {
    return protocol + ":" + program_path() + " engine " + game;
}

TEST_CASE_METHOD(Home, "analyse lists the best moves, from every engine and protocol") {
    const auto [protocol, game, position, best] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"", "xiangqi", "3k5/9/9/9/9/9/9/9/R8/4K4 w", "\t#1\t1.000\t"},
            {"uci", "xiangqi", "4k4/9/9/9/9/9/9/r8/R8/3K5 w", "a1a2\t"},
            {"ucci", "xiangqi", "4k4/9/9/9/9/9/9/r8/R8/3K5 w", "a1a2\t"},
            {"gtp", "go", "5/5/5/5/5 b", ""},
            {"nboard", "othello", std::string(54, 'X') + "O-XXXXXXO- X", "64.00\t1.000\t"},
        }));
    Words arguments{"analyse", "--game", game, "--position", position, "--movetime", "300", "--lines", "2"};
    if (!protocol.empty()) arguments.insert(arguments.end(), {"--engine", own_engine(protocol, game)});
    const ProcessResult result = run(arguments);
    CAPTURE(protocol, result.errors, result.output);
    const auto rows = all_lines(result.output);
    REQUIRE((result.status == 0 && rows.size() == 2));
    CHECK_THAT(std::string(rows[0]), Contains(best));
    for (const std::string_view row : rows) {
        const auto columns = split(row, '\t');
        REQUIRE(columns.size() == 4);
        CHECK((columns[3].starts_with(columns[0]) && parse_decimal(columns[2]) <= 1.0));
    }
}

TEST_CASE_METHOD(Home, "analyse takes a place in a file, and keeps a game's secrets") {
    folder.write("game.txt", "f5d6c3");
    CHECK(all_lines(run({"analyse", "game.txt", "--ply", "0", "--lines", "9", "--movetime", "50"}).output)
              .size() == 4);
    CHECK(all_lines(run({"analyse", "game.txt", "--ply", "1", "--lines", "9", "--movetime", "50"}).output)
              .size() == 3);
    const ProcessResult beyond = run({"analyse", "game.txt", "--ply", "4"});
    CHECK((beyond.status == 1 && beyond.errors.find("the game has 3 moves") != std::string::npos));
    CHECK(run({"analyse"}).status == 2);
    CHECK(run({"analyse", "--game", "go", "--engine", "uci:true"}).status == 2);

    REQUIRE(run({"junqi", "--mode", "dark", "--layout", "random", "--side", "second", "--level", "1",
                 "--save", "dark"})
                .status == 0);
    CHECK(run({"analyse", "dark", "--movetime", "20"}).status == 0);
    CHECK_THAT(run({"analyse", "dark", "--ply", "0"}).errors, Contains("hidden pieces"));
}

TEST_CASE_METHOD(Home, "an outside engine plays, hints, reviews, and plays itself") {
    const std::string engine = own_engine("nboard", "othello");
    const ProcessResult played =
        run({"othello", "--engine", engine, "--movetime", "20", "--save", "game"}, "f5\nhint\n");
    CHECK_THAT(played.output, Contains("White played") && Contains("Hint: "));
    CHECK(run({"review", "game", "--engine", engine, "--movetime", "20"}).status == 0);
    const ProcessResult watched = run(
        {"othello", "--watch", "--engine", own_engine("gtp", "othello") + " --level 1", "--save", "watched"});
    CHECK(watched.status == 0);
    CHECK(run({"info", "watched"}).fact("result") != "none");
    CHECK_THAT(run({"review", "game", "--engine", own_engine("gtp", "othello") + " --level 1"}).errors,
               Contains("gives no scores"));
}

TEST_CASE_METHOD(Home, "a command comes from the settings, and never from a save") {
    const std::string marks = "uci:touch ran; exec " + program_path() + " engine xiangqi";
    REQUIRE(run({"xiangqi", "--engine", marks, "--movetime", "20", "--save", "game"}, "h2e2\n").status == 0);
    REQUIRE(std::filesystem::remove(folder / "ran"));
    std::string save = contents_of(folder / "game");
    CHECK_THAT(save, !Contains("exec"));
    CHECK(run({"info", "game"}).fact("second") == "touch");

    save.replace(save.find(" touch "), 7, " \"uci:touch ran\" ");
    folder.write("edited", save);
    CHECK_THAT(run({"open", "edited"}, "a0a1\n").output,
               Contains("the built-in one plays") && Contains("Black played"));
    CHECK(!std::filesystem::exists(folder / "ran"));

    folder.write("config/qiguan/config", "xiangqi.engines.touch = " + marks + "\n");
    CHECK_THAT(run({"open", "game"}, "a0a1\n").output,
               !Contains("the built-in one plays") && Contains("Black played"));
    CHECK(std::filesystem::exists(folder / "ran"));
}

TEST_CASE_METHOD(Home, "when an engine dies the game is kept, and it can be tried again") {
    const std::string once =
        "uci:if [ ! -e tried ]; then touch tried; echo no licence >&2; exit 9; fi; exec " + program_path() +
        " engine xiangqi";
    const ProcessResult piped = run({"xiangqi", "--engine", once, "--save", "game"}, "h2e2\n");
    CHECK(piped.status == 1);
    CHECK_THAT(piped.errors, Contains("status 9") && Contains("no licence"));
    CHECK(run({"info", "game"}).fact("moves") == "1");

    std::filesystem::remove(folder / "tried");
    Terminal terminal = open({"open", "game", "--engine", once, "--movetime", "20"});
    terminal.wait_for("licence");
    terminal.type("g");
    terminal.wait_for("Black played");
}

TEST_CASE_METHOD(Home, "no engine outlives the program, however that ends") {
    const int signal = GENERATE(SIGKILL, SIGTERM);
    Terminal terminal =
        open({"xiangqi", "--side", "second", "--engine",
              "uci:trap '' TERM HUP; sleep 1000 & echo $! $$ > started; mv started ids; wait"});
    terminal.wait_until("the engine", [&] { return std::filesystem::exists(folder / "ids"); });
    terminal.process().signal(signal);
    terminal.wait_for_exit();
    const std::string ids = contents_of(folder / "ids");
    REQUIRE(split_words(ids).size() == 2);
    // One that has ended has no program, even before it is reaped.
    for (const std::string_view id : split_words(ids))
        eventually("the engine's end",
                   [&] { return !std::filesystem::exists("/proc/" + std::string(id) + "/exe"); });
}

}  // namespace
}  // namespace qiguan::testing
