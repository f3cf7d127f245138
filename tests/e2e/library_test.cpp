// explore and library, through the real program.
#include <csignal>
#include <filesystem>
#include <string>
#include <system_error>

#include "tests/e2e/home.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

TEST_CASE_METHOD(Home, "explore prints the masters' moves, and info names the opening") {
    CHECK_THAT(run({"explore", "--game", "xiangqi", "--moves", "b2e2"}).output, Catch::StartsWith("b9c7\t"));
    const std::string file = folder.write("o.txt", "f5d6c3d3c4\n");
    CHECK(all_lines(run({"explore", file, "--ply", "0"}).output).size() == 1);
    CHECK(run({"info", file}).fact("opening") == "Tiger opening");
    CHECK(run({"info", "--game", "xiangqi", "--moves", "h2e2 h7e7"}).fact("ecco") == "D00");
    CHECK(run({"explore", "--game", "junqi"}).status == 1);
    CHECK(run({"explore"}).status == 2);
    CHECK(!std::filesystem::exists(folder / "data/qiguan/library.db"));
}

TEST_CASE_METHOD(Home,
                 "library add names a bad file, and what went in can be explored, searched and opened") {
    folder.write("games/a.sgf", "(;GM[1]SZ[9]PB[Ann]PW[Bo]DT[2020-01-02]EV[Cup]RE[B+R];B[cc];W[gg])");
    folder.write("games/b.sgf", "(;GM[1]SZ[9]PB[Cy]RE[W+1.5];B[cc])");
    folder.write("games/bad.sgf", "?");
    const ProcessResult added = run({"library", "add", "games"});
    CHECK(added.status == 1);
    CHECK_THAT(added.errors, Catch::Contains("bad.sgf"));
    CHECK(run({"library", "add", "games/a.sgf"}).status == 0);
    CHECK(run({"explore", "--game", "go", "--size", "9", "--mine"}).output == "C7\t2\t1\t0\t1\n");
    CHECK(run({"library", "search", "--player", "bo"}).output ==
          "1\tgo\t2020-01-02\tAnn\tBo\tfirst\t2\tCup\t\t\n");
    CHECK_THAT(run({"library", "open", "1"}).output, Catch::Contains("G3"));
    CHECK(run({"library", "add"}).status == 2);
    CHECK(run({"library", "search", "--date", "soon"}).status == 2);
}

TEST_CASE_METHOD(Home, "a finished game is in the library once, and an unfinished one is not") {
    run({"xiangqi", "--opponent", "human"}, "h2e2\nresign\nyes\n");
    run({"xiangqi", "--opponent", "human"}, "c3c4\n");
    REQUIRE(saves().size() == 2);
    const Words explore{"explore", "--game", "xiangqi", "--mine"};
    CHECK(run(explore).output == "h2e2\t1\t1\t0\t0\n");
    for (const std::string& save : saves()) std::filesystem::remove(save);
    CHECK(run(explore).output == "h2e2\t1\t1\t0\t0\n");
}

TEST_CASE_METHOD(Home, "a kill in the middle of an import loses nothing that was there") {
    run({"library", "add", folder.write("first.txt", "f5d6c3\n")});
    // Long comments fill several batches quickly.
    constexpr int games = 200;
    std::string many;
    for (int number = 0; number < games; ++number)
        many += "(;GM[1]SZ[9]EV[" + std::to_string(number) + "]C[" + std::string(70'000, 'x') + "];B[ee])";
    const Words add{"library", "add", folder.write("many.sgf", many)};

    PipedProcess import(command(add));
    eventually("the import to write", [&] {
        std::error_code missing;
        const auto bytes = std::filesystem::file_size(folder / "data/qiguan/library.db-wal", missing);
        return (!missing && bytes > 0) || import.process().exit_status();
    });
    import.process().signal(SIGKILL);
    import.finish();

    const ProcessResult kept = run({"explore", "--game", "othello", "--mine"});
    CHECK((kept.output == "f5\t1\t0\t0\t0\n" && kept.errors.empty()));
    CHECK(run(add).status == 0);
    CHECK(run({"explore", "--game", "go", "--size", "9", "--mine"}).output ==
          "E5\t" + std::to_string(games) + "\t0\t0\t0\n");
}

}  // namespace qiguan::testing
