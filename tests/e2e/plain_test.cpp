// Plain mode and the exit statuses, as scripts use them.
#include <algorithm>
#include <csignal>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tests/e2e/playing.h"

namespace qiguan::testing {

TEST_CASE_METHOD(PlayerHome, "every game takes a piped move, answers it, saves, and resumes") {
    const auto [game, move] = GENERATE(table<Words, std::string>({
        {{"xiangqi"}, "炮二平五"},
        {{"go", "--size", "9"}, "E5"},
        {{"othello"}, "f5"},
        {{"junqi", "--mode", "flip"}, "a1"},
        {{"junqi", "--mode", "dark", "--layout", "random"}, "a6-b5"},
    }));
    Words arguments = game;
    arguments.insert(arguments.end(), {"--level", "1", "--seed", "1", "--save", "game.txt"});
    const ProcessResult played = run(arguments, "nonsense\r\n\r\n" + move + "\r\nquit\r\n");
    CAPTURE(game, played.output, played.errors);
    CHECK(played.status == 0);
    CHECK_THAT(played.output, Catch::Contains("\"nonsense\"") && !Catch::Contains("\x1b"));
    CHECK(run({"info", "game.txt"}).fact("game") == game[0]);
    CHECK(run({"info", "game.txt"}).fact("moves") == "2");

    CHECK(run({"open", "game.txt"}, "undo\n").status == 0);
    CHECK(run({"info", "game.txt"}).fact("moves") == "0");
    CHECK(run({"open", "game.txt"}, "redo\nresign").status == 0);
    const ProcessResult facts = run({"info", "-"}, contents_of(folder / "game.txt"));
    CHECK(facts.fact("moves") == "2");
    CHECK(facts.fact("result") == "second");
    CHECK(facts.fact("reason") == "resignation");
}

TEST_CASE_METHOD(PlayerHome, "two people play a game to its end by the rules") {
    const auto [game, lines, result] = GENERATE(table<Words, std::string, std::string>({
        {{"xiangqi"}, "h2e2 h7e7 e2e6 e7e3 b2b4 a9a8 b4e4", "first"},
        {{"othello"}, "e6 f4 e3 f6 g5 d6 e7 f5 c5", "first"},
        {{"go", "--size", "9", "--komi", "7.5"}, "C3 G7 pass pass accept accept", "second"},
    }));
    Words arguments = game;
    arguments.insert(arguments.end(), {"--opponent", "human"});
    std::string input = lines;
    std::ranges::replace(input, ' ', '\n');
    const ProcessResult played = run(arguments, input);
    CAPTURE(played.output);
    CHECK_THAT(played.output, Catch::Contains("wins"));
    CHECK(saved_fact("result") == result);
}

TEST_CASE_METHOD(PlayerHome, "the computer plays itself to the end, and a seed repeats the game") {
    Words arguments = GENERATE(Words{"xiangqi"}, Words{"go", "--size", "9"}, Words{"othello"},
                               Words{"junqi", "--mode", "flip"}, Words{"junqi", "--mode", "dark"});
    CAPTURE(arguments);
    arguments.insert(arguments.end(), {"--watch", "--level", "1", "--seed", "7", "--save", "game"});
    for (int round = 0; round < 2; ++round) CHECK(run(arguments).status == 0);
    CHECK(run({"info", "game"}).fact("result") != "none");
    CHECK(contents_of(folder / "game") == contents_of(folder / "game.~1~"));
}

TEST_CASE_METHOD(PlayerHome, "a move that plain mode has confirmed survives SIGKILL") {
    PipedProcess game(command(easy_game));
    game.send("h2e2\n");
    game.wait_for("Black played");
    game.process().signal(SIGKILL);
    CHECK(game.finish().status == 128 + SIGKILL);
    CHECK(saved_fact("moves") == "2");
}

TEST_CASE_METHOD(PlayerHome, "two running copies never write the same save") {
    PipedProcess holder(command({"othello", "--opponent", "human", "--save", "game"}));
    holder.send("f5\n");
    holder.wait_for("played f5");
    const std::string held = contents_of(folder / "game");
    CHECK(run({"othello", "--save", "game"}, "d3\n").status == 1);
    CHECK(run({"open", "game"}, "d6\n").status == 0);
    CHECK(contents_of(folder / "game") == held);
    CHECK(saved_fact("moves") == "2");
}

TEST_CASE_METHOD(PlayerHome, "a damaged or newer save is refused with the reason, and left untouched") {
    const auto [save, reason] = GENERATE(table<std::string, std::string>({
        {"qiguan-save 99\ngame go\nend\n", "newer"},
        {"qiguan-save 1\ngame othello\nplay first f5\n", "cut short"},
        {"qiguan-save 1\ngame othello\nplay first a1\nend\n", "line 3"},
    }));
    const ProcessResult opened = run({"open", folder.write("game", save)});
    CHECK(opened.status == 1);
    CHECK_THAT(opened.errors, Catch::Contains(reason));
    CHECK(contents_of(folder / "game") == save);
}

TEST_CASE_METHOD(PlayerHome, "wrong usage exits with 2 and bad input with 1, and the error names the cause") {
    const auto [arguments, status, cause] = GENERATE(table<Words, int, std::string>({
        {{"chess"}, 2, "chess"},
        {{"--colour-me"}, 2, "--colour-me"},
        {{"xiangqi", "--level", "11"}, 2, "--level"},
        {{"xiangqi", "--engine", "nobody"}, 2, "nobody"},
        {{"xiangqi", "--clock", "soon"}, 2, "soon"},
        {{"xiangqi", "--komi", "7"}, 2, "--komi"},
        {{"go", "--size", "99"}, 2, "99"},
        {{"perft", "othello"}, 2, "DEPTH"},
        {{"perft", "chess", "1"}, 2, "chess"},
        {{"info", "missing.txt"}, 1, "missing.txt"},
        {{"open", "."}, 1, "folder"},
        {{"othello", "--save", "-"}, 1, "standard output"},
        {{"info", "--game", "go", "--moves", "c3 pass pass c3"}, 1, "move 4"},
        {{"info", "--game", "othello", "--moves", "d3d4d5"}, 1, "move 2"},
    }));
    const ProcessResult finished = run(arguments);
    CAPTURE(arguments);
    CHECK(finished.status == status);
    CHECK_THAT(finished.errors, Catch::Contains(cause));
    CHECK(finished.output.empty());
}

TEST_CASE_METHOD(PlayerHome, "a flag that would have no effect is wrong usage, or gets a warning") {
    folder.write("record", "f5d6\n");
    folder.write("save", "qiguan-save 1\ngame othello\nend\n");
    for (const auto& [line, cause] :
         std::vector<std::pair<std::string, std::string>>{{"--size 9", "--size"},
                                                          {"othello --tcp 0", "--tcp"},
                                                          {"othello --layout random", "--layout"},
                                                          {"join --clock 5 --socket s", "--clock"},
                                                          {"open save --clock 5", "--clock"},
                                                          {"open save --level 2", "no computer"},
                                                          {"open record --save copy", "--save"},
                                                          {"info record --moves f5", "--moves"},
                                                          {"info --game go --index 2", "--index"},
                                                          {"convert record --to pgn --side second", "--side"},
                                                          {"review record --to pgn", "--output"},
                                                          {"review record --output noted.ggf", ".ggf"},
                                                          {"perft junqi 1 --mode flip", "hidden"},
                                                          {"perft junqi 1 --mode dark", "hidden"},
                                                          {"go --side third", "2 seats"},
                                                          {"junqi4 --players human,computer", "4 seats"},
                                                          {"engine junqi4", "no protocol"},
                                                          {"perft go 1 --threads 2", "one thread"},
                                                          {"engine go --moves c3", "--moves"}}) {
        const auto words = split_words(line);
        const ProcessResult finished = run({words.begin(), words.end()});
        CAPTURE(line);
        CHECK(finished.status == 2);
        CHECK_THAT(finished.errors, Catch::Contains(cause));
    }
    CHECK(run({"perft", "junqi", "3", "--mode", "open", "--threads", "1", "--plain"}).output == "36433\n");

    const ProcessResult warned = run({"info", "record", "--level", "2"});
    CHECK(warned.status == 0);
    CHECK(warned.fact("moves") == "2");
    CHECK_THAT(warned.errors, Catch::Contains("--level does not apply"));
}

TEST_CASE_METHOD(PlayerHome, "a resumed game takes another level, and then is in no results") {
    REQUIRE(run({"othello", "--movetime", "1", "--save", "game"}, "f5\n").status == 0);
    REQUIRE(run({"open", "game", "--level", "2", "--name", "Ann"}, "resign\n").status == 0);
    const ProcessResult facts = run({"info", "game"});
    CHECK(facts.fact("first") == "Ann");
    CHECK_THAT(facts.fact("second"), Catch::EndsWith("level 2"));
    CHECK_FALSE(std::filesystem::exists(folder / "data/qiguan/results"));
}

TEST_CASE_METHOD(PlayerHome, "a layout is played by info, and refused where there is no set-up") {
    const std::string layout = "giacedhfkbcgfieijkdhhljgj";
    CHECK(run({"info", "--game", "junqi", "--layout", layout, "--moves", "layout " + layout})
              .fact("position") ==
          run({"info", "--game", "junqi", "--moves", "layout " + layout + " layout " + layout})
              .fact("position"));
    CHECK(run({"junqi", "--mode", "flip", "--layout", layout}).status == 1);
    CHECK(run({"junqi", "--mode", "flip", "--layout", "random"}).status == 0);
}

TEST_CASE_METHOD(PlayerHome, "flags at the home menu fill in the new-game screen") {
    Terminal terminal = open({"--level", "7"});
    terminal.wait_for(home_menu);
    terminal.type("3");
    terminal.wait_for("club player");
    CHECK_FALSE(std::filesystem::exists(settings_path()));
}

TEST_CASE_METHOD(PlayerHome, "perft's last line is the count alone") {
    const ProcessResult counted = run({"perft", "xiangqi", "3"});
    CHECK(counted.status == 0);
    CHECK(testing::all_lines(counted.output).back() == "79666");
    CHECK(run({"perft", "othello", "1", "--moves", "f5"}).output == "3\n");
}

TEST_CASE_METHOD(PlayerHome, "a list of Go moves may go on after two passes, or count") {
    const auto after = [this](const std::string& moves) {
        return run({"info", "--game", "go", "--size", "5", "--komi", "0.5", "--moves", moves});
    };
    CHECK(after("c3 pass pass d4").fact("moves") == "4");
    CHECK(after("c3 pass pass resume d4").fact("moves") == "4");
    CHECK(after("c3 d4 pass pass dead d4 accept accept").fact("result") == "first");
}

TEST_CASE_METHOD(PlayerHome, "info takes back a position in which one side is masked") {
    const std::string masked = R"(?????/?????/?1?1?/??1??/?1?1?/?????/GIACE/D1H1F/KB1CG/F1I1E/IJKDH/HLJGJ r)";
    CHECK(run({"info", "--game", "junqi", "--mode", "dark", "--position", masked}).fact("position") ==
          masked);
}

TEST_CASE_METHOD(PlayerHome, "closed and full standard streams end the program") {
    const auto shell = [this](const std::string& line) {
        return testing::run(other_command({"/bin/sh", "-c", line, program_path()}), "").status;
    };
    CHECK(shell("$0 othello <&-") == 0);
    CHECK(shell("yes board | $0 othello | head -n 1") == 0);
    CHECK(shell("echo name | $0 engine go > /dev/full") == 1);
}

TEST_CASE_METHOD(Home, "two people and two computers redo all that they took back") {
    const ProcessResult played = run({"junqi4", "--players", "human,computer,human,computer", "--level", "1",
                                      "--seed", "1", "--save", "game"},
                                     "ready\nready\ng6-g7\ng12-g11\nundo\nundo\nredo\nredo\n");
    CHECK_THAT(played.output, !Catch::Contains("Refused"));
    CHECK(run({"info", "game"}).fact("moves") == "4");
}

}  // namespace qiguan::testing
