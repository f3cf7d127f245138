// info, convert, review and open, through the real program.
#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "tests/e2e/home.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

using Catch::Contains;

constexpr std::string_view two_go_games =
    "(;GM[1]SZ[9]KM[6.5]PB[Ann]PW[Bo]RE[W+R]C[Hello];B[ee](;W[ce]C[Calm];B[])(;W[gg]))\n"
    "(;GM[1]SZ[13]PB[Cy]PW[Di];B[dd])\n";
constexpr std::string_view hung_chariot =
    "[Game \"Chinese Chess\"]\n[FEN \"3k5/9/r8/9/9/9/9/9/1R7/4K4 w\"]\n1. b1a1 a7a1 *\n";

// What must survive a change of format.
Words main_facts(const ProcessResult& info) {
    return {info.fact("game"), info.fact("moves"), info.fact("position"), info.errors};
}

}  // namespace

TEST_CASE_METHOD(Home, "info tells of any game of a collection, from a file or a pipe") {
    const ProcessResult first = run({"info", folder.write("games", two_go_games)});
    CHECK(first.status == 0);
    for (const auto& [key, value] : Environment{{"game", "go"},
                                                {"games", "2"},
                                                {"moves", "3"},
                                                {"result", "none"},
                                                {"recorded", "W+R"},
                                                {"first", "Ann"},
                                                {"second", "Bo"},
                                                {"size", "9"},
                                                {"komi", "6.5"},
                                                {"captures", "0 0"}})
        CHECK(first.fact(key) == value);
    CHECK(run({"info", "-", "--index", "2"}, two_go_games).fact("first") == "Cy");

    const ProcessResult beyond = run({"info", "games", "--index", "3"});
    CHECK(beyond.status == 1);
    CHECK_THAT(beyond.errors, Contains("The last is game 2"));
}

TEST_CASE_METHOD(Home, "a bad move is named, and the viewer offers the game up to there") {
    const ProcessResult info = run({"info", folder.write("bad", "d3d4d5\n")});
    CHECK(info.status == 1);
    CHECK(info.fact("moves") == "1");
    CHECK_THAT(info.errors, Contains("move 2, \"d4\""));
    CHECK_THAT(run({"open", "bad"}).output,
               Contains("1. Black played d3") && Contains("The record stops here"));

    Terminal terminal = open({"open", "bad"});
    terminal.wait_for("move 2, \"d4\"");
    terminal.press(Keystroke::enter);
    terminal.wait_for("the start");
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
}

TEST_CASE_METHOD(Home, "no command replaces a collection with one game") {
    const std::string three = "(;SZ[9];B[aa])(;SZ[9];B[bb])(;SZ[9];B[cc])";
    folder.write("three.sgf", three);
    folder.write("one.sgf", "(;SZ[9];B[dd])");
    CHECK(run({"convert", "one.sgf", "--to", "sgf", "--output", "three.sgf"}).status == 1);
    run({"go", "--size", "9", "--opponent", "human"}, "e5\nsave three.sgf\n");
    run({"go", "--size", "9", "--opponent", "human", "--save", "three.sgf"}, "e5\n");
    CHECK_THAT(contents_of(folder / "three.sgf"),
               Contains("B[aa]") && Contains("B[bb]") && Contains("B[cc]"));
}

TEST_CASE_METHOD(Home, "a game comes back the same from every format") {
    const auto [arguments, formats] = GENERATE(table<Words, Words>({
        {{"xiangqi", "--moves", "h2e2 h9g7 e2e6"}, {"pgn", "ubb", "save"}},
        {{"go", "--size", "9", "--handicap", "2", "--moves", "e5 pass d4"}, {"sgf", "save"}},
        {{"othello", "--moves", "f5d6c3"}, {"transcript", "ggf", "pgn", "sgf", "save"}},
        {{"junqi", "--mode", "flip", "--moves", "a1 b1 c1"}, {"junqi", "save"}},
    }));
    Words play = arguments;
    play.insert(play.end(), {"--opponent", "human", "--save", "game"});
    REQUIRE(run(play).status == 0);
    const Words unfinished = main_facts(run({"info", "game"}));
    // A record shows every piece, so a game with hidden ones must be over.
    if (arguments.front() == "junqi") REQUIRE(run({"open", "game"}, "resign\n").status == 0);
    const Words expected = main_facts(run({"info", "game"}));
    REQUIRE(expected[1] == "3");
    for (const std::string& format : formats) {
        CAPTURE(arguments.front(), format);
        const std::string record = run({"convert", "game", "--to", format}).output;
        CHECK(main_facts(run({"info", "-"}, record)) == expected);
        CHECK(main_facts(run({"info", "-"}, run({"convert", "-", "--to", "save"}, record).output)) ==
              (format == "save" ? expected : unfinished));
        if (format == "save") continue;
        const std::string both = run({"convert", "-", "--to", format}, record + record).output;
        CHECK(run({"info", "-"}, both).fact("games") == "2");
        CHECK(main_facts(run({"info", "-", "--index", "2"}, both)) == expected);
    }
}

TEST_CASE_METHOD(Home, "a result that only the record states survives in a save") {
    const std::string save = run({"convert", "-", "--index", "1", "--to", "save"}, two_go_games).output;
    CHECK(run({"info", "-"}, save).fact("recorded") == "W+R");
    CHECK_THAT(run({"convert", "-", "--to", "sgf"}, save).output, Contains("RE[W+R]"));
}

TEST_CASE_METHOD(Home, "convert leaves an existing file alone whenever it fails") {
    folder.write("games", two_go_games);
    folder.write("bad", "d3d4d5\n");
    const std::string kept = folder.write("kept", "precious");
    const auto [arguments, status, cause] = GENERATE(table<Words, int, std::string>({
        {{"games", "--to", "ggf"}, 1, "A game of Go cannot be written as \"ggf\". Choose from: sgf, save."},
        {{"games", "--to", "save"}, 1, "--index"},
        {{"games", "--to", "sgf", "--index", "3"}, 1, "no game 3"},
        {{"games", "--to", "docx"}, 2, "no format \"docx\""},
        {{"games"}, 2, "--to"},
        {{"bad", "--to", "ggf"}, 1, "\"d4\""},
        {{"kept", "--to", "pgn"}, 1, "no save, record or layout"},
        {{"missing", "--to", "pgn"}, 1, "no such file"},
    }));
    Words words{"convert", "--output", "kept"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const ProcessResult finished = run(words);
    CHECK(finished.status == status);
    CHECK_THAT(finished.errors, Contains(cause));
    CHECK(contents_of(kept) == "precious");
}

TEST_CASE_METHOD(Home, "a layout goes to a layout file and back, from its text or from a game") {
    const std::string layout = "giacedhfkbcgfieijkdhhljgj";
    const std::string file = run({"convert", "-", "--to", "jql"}, layout).output;
    CHECK(file.size() == 50);
    CHECK(run({"info", folder.write("mine", file)}).fact("layout") == layout);
    REQUIRE(run({"open", "mine", "--mode", "dark", "--side", "second", "--level", "1", "--save", "game"})
                .status == 0);
    CHECK(run({"convert", "game", "--to", "jql"}).output == file);
}

TEST_CASE_METHOD(Home, "a format that two games write is offered once") {
    CHECK_THAT(run({"convert", "game", "--to", "none"}).errors, Catch::EndsWith("junqi, jql.\n"));
}

TEST_CASE_METHOD(Home, "review names the blunder, and writes it into the record") {
    const ProcessResult review =
        run({"review", "-", "--movetime", "50", "--output", "noted.ubb"}, hung_chariot);
    CHECK(review.status == 0);
    CHECK_THAT(review.output,
               Contains("Move 1, b1a1, is a blunder. Better is") && Contains("Black: no mistakes"));
    CHECK(run({"info", "noted.ubb"}).fact("format") == "ubb");
    CHECK_THAT(run({"open", "noted.ubb"}).output,
               Contains("is a blunder") && Contains("Variations: (1) b1a1  (2)"));
}

TEST_CASE_METHOD(Home, "review --json gives every move's grade, and the same on any number of threads") {
    const auto review = [this](const char* threads) {
        return run({"review", "-", "--movetime", "20", "--json", "--threads", threads}, hung_chariot).output;
    };
    const std::string text = review("1");
    CHECK(text == review("3"));
    const nlohmann::json json = nlohmann::json::parse(text);
    CHECK(json["accuracy"]["first"] < json["accuracy"]["second"]);
    const nlohmann::json& blunder = json["moves"][0];
    CHECK(blunder["ply"] == 1);
    CHECK(blunder["grade"] == "blunder");
    CHECK(blunder["refutation"][0] == json["moves"][1]["move"]);
    CHECK(json["moves"][1]["grade"] == "best");
}

TEST_CASE_METHOD(Home, "keys that are pressed during a review leave nothing of its progress bar") {
    const std::string game = folder.write("game", "f5d6c3d3c4f4f6f3e6e7\n");
    Terminal terminal = open({"review", game, "--movetime", "100"});
    terminal.wait_for("%");
    terminal.type("xxxxxxxxxxxx");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK_THAT(terminal.row(0), Catch::Matches("Black: .* accuracy [0-9]+% *"));
}

TEST_CASE_METHOD(Home, "plain mode steps through a record, tries a move and saves it") {
    folder.write("games", two_go_games);
    const ProcessResult replay =
        run({"open", "games"}, "next\r\nvariation 2\r\nmain\nj9\nj9\nsave out.sgf\nlist cy\ngame 2\n");
    CHECK(replay.status == 0);
    CHECK_THAT(replay.output, Contains("    Hello") && Contains("2. White played G3.") &&
                                  Contains("Refused \"j9\"") && Contains("2  Cy - Di") &&
                                  Contains("game 2 of 2"));
    CHECK_THAT(contents_of(folder / "out.sgf"), Contains("W[ia]") && Contains("C[Calm]"));
}

TEST_CASE_METHOD(Home, "a finished game against the computer is in the results once") {
    REQUIRE(run({"othello", "--level", "1", "--save", "game"}, "f5\nresign\nundo\nresign\n").status == 0);
    REQUIRE(run({"open", "game"}, "undo\nresign\n").status == 0);
    REQUIRE(run({"othello", "--level", "1", "--moves", "f5d6"}, "resign\n").status == 0);
    const std::string results = contents_of(folder / "data/qiguan/results");
    CHECK_THAT(results, Catch::StartsWith("othello 1 lost "));
    CHECK(std::ranges::count(results, '\n') == 1);
}

TEST_CASE_METHOD(Home, "every public record is recognised by its content alone") {
    for (const auto& [game, place] : Environment{{"xiangqi", "xiangqi/games"}, {"go", "go/sgf"}}) {
        const auto data = data_path(place);
        if (!data) return;
        for (const Words& row : table_rows(*data + "/expected.tsv")) {
            const ProcessResult info = run({"info", "-"}, contents_of(*data + "/" + row[0]));
            CAPTURE(row[0], info.errors);
            CHECK(info.fact("game") == game);
            CHECK(info.fact("moves") == row[2]);
        }
    }
    auto data = data_path("othello/games");
    if (!data) return;
    data = std::filesystem::absolute(*data);
    for (const auto& [name, games] : Environment{{"WTH_1977.pgn", "12"},
                                                 {"WTH_2025.wtb", "2010"},
                                                 {"ggs-2003.ggf", "12"},
                                                 {"transcripts.txt", "20"},
                                                 {"edax-export-5.sgf", "1"}})
        CHECK(run({"info", *data + "/" + name}).fact("games") == games);
    CHECK(run({"info", *data + "/WTH_1977.wtb"}).fact("first") == "Inoue Hiroshi");
    const ProcessResult wrong_tag = run({"info", *data + "/edax-export-18.sgf"});
    CHECK(wrong_tag.fact("result") == "first");
    CHECK(wrong_tag.fact("recorded") == "W+64");
}

}  // namespace qiguan::testing
