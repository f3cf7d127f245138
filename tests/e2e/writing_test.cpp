// Where a game is written, in which format, and what is left when the machine runs short.
#include <filesystem>
#include <string>
#include <string_view>

#include "tests/e2e/playing.h"

namespace qiguan::testing {
namespace {

using Catch::Contains;

ProcessResult run_in_shell(const Home& home, const std::string& line, std::string_view input = "") {
    return run(home.other_command({"/bin/sh", "-c", line, program_path()}), input);
}

}  // namespace

TEST_CASE_METHOD(PlayerHome, "output to /dev/stdout joins what the shell writes there") {
    folder.write("game", "f5d6\n");
    folder.write("all", "before\n");
    run_in_shell(*this, "{ $0 convert game --to transcript --output /dev/stdout; echo after; } >> all");
    CHECK(contents_of(folder / "all") == "before\nf5d6\nafter\n");
}

TEST_CASE_METHOD(PlayerHome, "a file's ending chooses its format") {
    folder.write("mine.sgf", "(;SZ[9])");
    const ProcessResult played = run({"go", "--size", "9", "--opponent", "human", "--save", "live.SGF"},
                                     "E5\nsave mine.sgf\nsave mine.txt\nsave mine.pgn\nsave mine.gib\nC3\n");
    CHECK(played.status == 0);
    CHECK(run({"info", "mine.sgf"}).fact("format") == "sgf");
    CHECK(run({"info", "mine.sgf.~1~"}).fact("games") == "1");
    CHECK(run({"info", "mine.txt"}).fact("format") == "save");
    CHECK_THAT(played.output, Contains("written as \".pgn\"") && Contains("written as \".gib\""));
    CHECK_FALSE(std::filesystem::exists(folder / "mine.pgn"));
    CHECK(run({"info", "live.SGF"}).fact("format") == "sgf");
    CHECK(run({"info", "live.SGF"}).fact("moves") == "2");
    CHECK(saved_fact("moves") == "2");

    CHECK(run({"go", "--save", "game.pgn"}).status == 2);
    CHECK(run({"host", "go", "--socket", "link", "--save", "game.pgn"}).status == 2);
    CHECK(run({"convert", "mine.txt", "--output", "made.sgf"}).status == 0);
    CHECK(run({"info", "made.sgf"}).fact("format") == "sgf");
    CHECK(run({"convert", "made.sgf", "--output", "made.qiguan"}).status == 0);
    CHECK(run({"info", "made.qiguan"}).fact("format") == "save");

    const std::string layout = "giacedhfkbcgfieijkdhhljgj";
    CHECK_THAT(run({"junqi", "--mode", "dark", "--layout", layout}, "save a.junqi\nsave a.jql\n").output,
               Contains("hidden pieces"));
    CHECK(run({"info", "a.jql"}).fact("layout") == layout);
}

TEST_CASE_METHOD(PlayerHome, "the save of a running game that is deleted is there again after quitting") {
    const bool is_plain = GENERATE(true, false);
    if (is_plain) easy_game.emplace_back("--plain");
    Terminal terminal = open(easy_game);
    terminal.wait_for(your_move);
    terminal.type(is_plain ? "h2e2\r" : ":h2e2\r");
    terminal.wait_for("Black played");
    std::filesystem::remove_all(folder / "data");
    terminal.type(":quit\r");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(saved_fact("moves") == "2");
}

TEST_CASE_METHOD(PlayerHome, "a name keeps its joiners through the settings, a save and a record") {
    const std::string name = "👨\u200d👩\u200d👧 می\u200cخواهم";
    folder.write("config/qiguan/config", "name = " + name + "\n");
    run(easy_game, "h2e2\nsave game.pgn\n");
    CHECK(saved_fact("first") == name);
    CHECK(run({"info", "game.pgn"}).fact("first") == name);
}

TEST_CASE_METHOD(PlayerHome, "a forced pass in --moves may be written or left out") {
    const auto after = [this](const std::string& moves) {
        return run({"info", "--game", "othello", "--moves", moves});
    };
    const ProcessResult spoken = after("d3 c3 b3 b2 f5 a3 a1 c1 pass e3");
    CHECK(spoken.fact("moves") == "9");
    CHECK(spoken.output == after("d3 c3 b3 b2 f5 a3 a1 c1 e3").output);
}

// A sanitizer reserves more addresses than any limit allows.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE_METHOD(PlayerHome, "short of memory, the computer plays on fewer threads or says why it cannot") {
    const std::string game = GENERATE("xiangqi", "go --size 9", "go --size 9 --engine uct", "othello",
                                      "junqi --layout random", "junqi --mode dark --layout random");
    const std::string play = "; exec $0 " + game + " --side second --movetime 100 --threads 64 --save game";
    CAPTURE(game);
    const ProcessResult roomy = run_in_shell(*this, "ulimit -v 204800" + play);
    CHECK(roomy.errors.empty());
    CHECK(run({"info", "game"}).fact("moves") == "1");

    // Every thread's stack is then larger than all that may be had.
    const ProcessResult cramped = run_in_shell(*this, "ulimit -v 204800; ulimit -s 204800" + play);
    CHECK(cramped.status == 1);
    CHECK_THAT(cramped.errors, Contains("No thread can be started"));
    CHECK(run({"info", "game"}).fact("moves") == "0");
}
#endif

}  // namespace qiguan::testing
