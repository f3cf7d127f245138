// `qiguan puzzles` and `qiguan solve`, on pipes.
#include <csignal>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "tests/e2e/home.h"
#include "tests/support/sample_records.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

TEST_CASE_METHOD(Home, "a listed puzzle is solved by its listed solution") {
    const std::string listed = run({"puzzles", "xiangqi", "--list", "--theme", "mate-in-2"}).output;
    const std::vector<std::string_view> row = split(all_lines(listed).at(0), '\t');
    REQUIRE(row.size() == 5);
    const std::vector<std::string_view> moves = split_words(row[4]);
    REQUIRE(moves.size() == 3);
    const ProcessResult solved =
        run({"puzzles", "xiangqi", "--id", std::string(row[0])},
            "nonsense\n" + std::string(moves[0]) + "\n" + std::string(moves[2]) + "\n");
    CHECK(solved.status == 0);
    CHECK_THAT(solved.output, Catch::Contains(std::string(row[3])) && Catch::Contains("Mate in 2 moves.") &&
                                  Catch::Contains("Refused \"nonsense\"") && Catch::Contains("Solved!"));
}

TEST_CASE_METHOD(Home, "progress in a folder of problems survives a kill") {
    const std::string stones = "(;SZ[9]AW[da][ab][bb][cb][db]AB[ea][eb][ac][bc][cc][dc][ec]";
    folder.write("problems/2.sgf", stones + ";B[ba]C[RIGHT])");
    folder.write("problems/10.sgf", stones + ";W[ba]C[RIGHT])");
    PipedProcess first(command({"puzzles", "go", "problems"}));
    first.send("B9\n");
    first.wait_for("Solved!");
    first.process().signal(SIGKILL);
    CHECK_THAT(run({"puzzles", "go", "problems"}).output,
               Catch::Contains("Problem 2 of 2") && Catch::Contains("White to play."));
    CHECK_THAT(run({"solve", "problems/2.sgf", "--movetime", "600"}).output, Catch::StartsWith("1 B9 kill"));
}

TEST_CASE_METHOD(Home, "a broken problem is named, and does not bar the way to the next") {
    folder.write("book.sgf", "(;SZ[9]AB[aa]AW[bb];B[bb])(;SZ[9]AW[aa]AB[ba];B[ab]C[RIGHT])");
    const ProcessResult opened = run({"puzzles", "go", "book.sgf"}, "A8\n");
    CHECK(opened.status == 0);
    CHECK_THAT(opened.output, Catch::Contains("game 1 of 2: Cannot play move 1") &&
                                  Catch::Contains("Problem 2 of 2") && Catch::Contains("Solved!"));
    folder.write("broken/1.sgf", "");
    CHECK_THAT(run({"puzzles", "go", "broken"}).errors, Catch::Contains("1.sgf: The file is empty."));
}

TEST_CASE_METHOD(Home, "problems that are the variations of one SGF game read as a collection of them does") {
    const std::string first =
        ";AW[da][ab][bb][cb][db]AB[ea][eb][ac:ec]C[a \\] b](;B[aa];W[ba])(;B[ba]C[RIGHT])";
    const std::string second = ";AB[aa]AW[ba];W[ab]C[正解]";
    folder.write("book.sgf", "(;GM[1]SZ[9]C[A book](;C[Chapter 1](" + first + ")(" + second + ")))");
    folder.write("apart.sgf", "(;SZ[9]" + first + ")(;SZ[9]" + second + ")");
    const std::string listed = run({"puzzles", "go", "book.sgf", "--list"}).output;
    CHECK(all_lines(listed).size() == 2);
    CHECK(listed == run({"puzzles", "go", "apart.sgf", "--list"}).output);
    CHECK_THAT(run({"puzzles", "go", "book.sgf"}).output, Catch::Contains("a ] b"));
    const ProcessResult solved = run({"solve", "book.sgf", "--movetime", "50"});
    CHECK(solved.status == 0);
    CHECK(all_lines(solved.output).size() == 2);
}

TEST_CASE_METHOD(Home, "wrong uses of puzzles are refused") {
    for (const Words& words : std::vector<Words>{{"puzzles", "junqi"},
                                                 {"puzzles", "go", "--theme", "fork"},
                                                 {"puzzles", "go", "--id", "none"},
                                                 {"puzzles", "go", "--index", "99999"},
                                                 {"puzzles", "go", "--daily", "--mine"},
                                                 {"othello", "--list"}}) {
        const ProcessResult result = run(words);
        CHECK(result.status == 2);
        CHECK_FALSE(result.errors.empty());
    }
    CHECK(run({"puzzles", "go", "missing.sgf"}).status == 1);
    const std::string living = "(;GM[1]SZ[7]AB[ae][be][ce][de][ee][ef][eg]AW[af][bf][cf][df][dg]PL[B])";
    const std::string packed = folder.write("a.gz", packed_as("a.gz", {{"", living}}));
    CHECK_THAT(run({"solve", packed, "--movetime", "600"}).output, Catch::StartsWith("1 B1"));
    const std::string several = folder.write("a.zip", packed_as("a.zip", {{"a", living}, {"b", living}}));
    CHECK_THAT(run({"solve", several}).errors, Catch::Contains("Unpack the archive."));
    const ProcessResult empty = run({"solve", folder.write("empty.sgf", "")});
    CHECK(empty.status == 1);
    CHECK_THAT(empty.errors, !Catch::Contains("Othello"));
}

}  // namespace qiguan::testing
