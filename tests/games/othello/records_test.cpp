#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tests/games/othello/helpers.h"
#include "tests/support/formats.h"

namespace qiguan::othello {
namespace {

std::unique_ptr<Collection> opened(Source source, std::string_view format_id) {
    const RecordFormat* format = testing::surest_format(kind(), source.bytes);
    REQUIRE((format ? format->id : "none") == format_id);
    return must(format->open(std::move(source)));
}

Record only_game(const std::string& bytes, std::string_view format_id) {
    const auto games = opened({bytes}, format_id);
    REQUIRE(games->size() == 1);
    return must(games->read(0));
}

std::string written_as(std::string_view format_id, const Record& record) {
    return must(std::ranges::find(kind().formats, format_id, &RecordFormat::id)->write(record));
}

std::string main_line(const Record& record) {
    std::string moves;
    for (const auto id : record.tree.path_to(record.tree.line_end())) moves += record.tree[id].action;
    return moves;
}

Position last_position(const Record& record) {
    return must(parse_position(game_after(main_line(record), record.setup.position)->position()));
}

int black_score(const Record& record) {
    return (square_count + last_position(record).final_score()) / 2;
}

// Every game of a public file, or none where the data is missing.
std::vector<Record> public_games(const std::string& name, std::string_view format_id) {
    const auto path = testing::data_path("othello/" + name);
    if (!path) return {};
    const auto neighbour = [&](std::string_view other) {
        return testing::contents_of(path->substr(0, path->rfind('/') + 1).append(other));
    };
    const auto games = opened({testing::contents_of(*path), neighbour}, format_id);
    std::vector<Record> records;
    records.reserve(games->size());
    for (std::size_t index = 0; index < games->size(); ++index) records.push_back(must(games->read(index)));
    REQUIRE(std::ranges::all_of(records, [](const Record& record) { return record.fault.empty(); }));
    return records;
}

TEST_CASE("A transcript reads the same however it was typed") {
    for (const char* text :
         {"f5d6c3d3c4", "\ufeffF5D6C3D3C4\r\n\r\n", "ｆ５ｄ６ｃ３ｄ３ｃ４", "1. f5 d6\n2. c3 d3\n3. c4",
          "f5, d6, c3, d3, c4", "f5d6\nc3d3\nc4", "棋谱：f5d6c3d3c4（虎定式）",
          "My best game, on a1 paper\n\nMoves: f5d6c3d3c4 and so on\nVisit example.org for h8 tips!"}) {
        INFO(text);
        const Record record = only_game(text, "transcript");
        CHECK(main_line(record) == "f5d6c3d3c4");
        CHECK(record.fault.empty());
    }
    CHECK(opened({"f5d6\nc4e3\nf5f6 Diagonal\n"}, "transcript")->size() == 3);
    for (const char* text :
         {"", "hello", "h2e2 h9g7", "[White \"A\"]\n1. e4 e5 2. Nf3", "(;GM[1]SZ[9];B[ee])"})
        CHECK(!testing::surest_format(kind(), text));
}

TEST_CASE("GGF reads the same however it was typed") {
    for (const char* text : {"From the server:\r\n(;gm[OTHELLO]\r\n\r\nb[F5] w[D6]\r\n;)",
                             "(;GM[Reversi];B[f5];W[d6])", "（；GM［Othello］B［ｆ５］W［ｄ６］；）"})
        CHECK(main_line(only_game(text, "ggf")) == "f5d6");
}

TEST_CASE("A bad move is named, and the game is kept up to there") {
    const Record occupied = only_game("d3d4d5", "transcript");
    CHECK(occupied.fault.english() == "Cannot play move 2, \"d4\": There is already a disc on d4.");
    CHECK(main_line(occupied) == "d3");
    CHECK_THAT(only_game("f5d6z3d3", "transcript").fault.english(), Catch::Contains("move 3, \"z3\""));
    CHECK_THAT(only_game("(;GM[Othello]B[f5]W[PA];)", "ggf").fault.english(),
               Catch::Contains("may not pass"));
    for (const char* moves : {"f5d6pac3", "f5 d6 -- c3", "f5 d6 pass", "f5d6\npass c3", "f5 d6 PA",
                              "f5d6\npass\nc3", "f5 d6 --\nc3", "1. f5 d6\n2. -- c3", "f5, d6, pass."})
        CHECK(only_game(moves, "transcript").fault.english() ==
              "Cannot play move 3, \"pass\": Black has a move, and so may not pass.");
    CHECK_THAT(only_game("(;GM[2];B[f5];B[d6])", "sgf").fault.english(), Catch::Contains("White's turn"));
    CHECK_THAT(only_game("[Black \"A\"]\n1. F5 D6 2. A1", "pgn").fault.english(), Catch::Contains("move 3"));
}

TEST_CASE("A bad move ends its own line and no other") {
    for (const auto& [format, text] :
         Facts{{"pgn", "[Black \"A\"]\n1. F5 (1. E6 A1) D6 2. A1 (2. C3) D3"},
               {"sgf", "(;GM[2](;B[f5];W[d6](;B[a1];W[d3])(;B[c3]))(;B[e6];W[a1]))"}}) {
        INFO(format);
        const Record record = only_game(text, format);
        CHECK(main_line(record) == "f5d6");
        CHECK(record.tree.move_count() == 3);
        CHECK_THAT(record.fault.english(), Catch::StartsWith("Cannot play move 3, \"a1\""));
        REQUIRE(record.remarks.size() == 1);
        CHECK_THAT(record.remarks[0].english(),
                   Catch::StartsWith("A variation is cut short. Cannot play move 2, \"a1\""));
    }
    CHECK(only_game("(;GM[2](;B[f5])(;B[a1]))", "sgf").fault.empty());
}

TEST_CASE("Passes may be written in any way, or left out") {
    const std::string board = "XO" + std::string(62, '-');
    const std::string ggf = "(;GM[Othello]BO[8 " + board + " O]";
    for (const char* pass : {"W[PA]", "W[pass/-64.00/0.01]", "w[pa//2.5]", ""})
        CHECK(main_line(only_game(ggf + pass + "B[C1/64];)", "ggf")) == "c1");
    CHECK(main_line(only_game("(;GM[2]AB[aa]AW[ba];W[];B[ca])", "sgf")) == "c1");
    for (const std::string& moves : {board + " O c1", board + " O pass c1", board + " O c1------"}) {
        CHECK(main_line(only_game(moves, "transcript")) == "c1");
        CHECK(only_game(moves, "transcript").fault.empty());
    }
    CHECK(only_game(std::string(wipe_out).insert(2 * 29, "--"), "transcript").fault.empty());
    for (const char* moves : {"f5d6 -- a fine start\nc3", "f5d6 pass it on\nc3", "--\nf5d6c3\n--\n"}) {
        INFO(moves);
        CHECK(main_line(only_game(moves, "transcript")) == "f5d6c3");
        CHECK(only_game(moves, "transcript").fault.empty());
    }
    CHECK_THAT(only_game(ggf + "B[PA]B[C1];)", "ggf").fault.english(), Catch::Contains("Black has a move"));
}

TEST_CASE("A problem's answers are not its moves") {
    const std::string board = "XO" + std::string(62, '-');
    for (const char* rest : {" O; C1:+64; B2:+0;", "O;C1:+64"})
        CHECK(only_game(board + rest, "obf").setup.position == board + " O");
}

TEST_CASE("SGF sets up rectangles from any two corners") {
    for (const std::string corners : {"aa:bb", "bb:aa", "ab:ba"})
        CHECK(only_game("(;GM[2]AE[]AB[" + corners + "])", "sgf").setup.position ==
              "XX------XX" + std::string(54, '-') + " X");
}

TEST_CASE("Absurd numbers are refused or passed over") {
    std::string ggf = "(;GM[Othello]";
    for (int tag = 0; tag < 10'000; ++tag) ggf += "CO[]";
    CHECK(refusal(opened({ggf + "B[f5];)"}, "ggf")->read(0)) == "The game has more than 10000 tags.");
    CHECK_THAT(written_as("pgn", only_game("(;GM[2]RE[B+1e300];B[f5])", "sgf")),
               Catch::Contains("[Result \"*\"]"));
}

TEST_CASE("Unsupported variants are named") {
    CHECK_THAT(refusal(opened({"(;GM[Othello]TY[8a]B[f5];)"}, "ggf")->read(0)),
               Catch::Contains("Anti-Othello"));
    CHECK_THAT(refusal(opened({"(;GM[2]SZ[10])"}, "sgf")->read(0)), Catch::Contains("size 10"));
}

TEST_CASE("What is written reads back the same") {
    Record record = only_game(std::string(wipe_out), "transcript");
    record.players = {"A ]\"\\ (;) 甲", "B"};
    CHECK(written_as("transcript", record) == std::string(wipe_out) + "\n");
    CHECK_THAT(written_as("ggf", record),
               Catch::Contains("RE[+64.000]") && Catch::Contains("B[h8]W[PA]B[a4]"));
    CHECK_THAT(written_as("pgn", record), Catch::Contains("64-0"));
    record.tree.comment(MoveTree::root) = "Before [all] {of} it";
    record.tree.comment(3) = "Two\nlines \\";
    CHECK(only_game(written_as("ggf", record), "ggf").tree == record.tree);
    CHECK(only_game(written_as("ggf", record), "ggf").players == record.players);

    const auto variation = must(record.tree.add(1, Seat::second, "f6"));
    record.tree.comment(must(record.tree.add(variation, Seat::first, "e6"))) = "diagonal";
    for (const char* format : {"pgn", "sgf"}) {
        CHECK(only_game(written_as(format, record), format).tree == record.tree);
        CHECK(only_game(written_as(format, record), format).players == record.players);
    }
}

TEST_CASE("A set-up position and a resignation are written too") {
    Record record{.setup = {.position = game_after("f5")->position()},
                  .outcome = Outcome{Team::second, "resignation"}};
    CHECK(only_game(written_as("transcript", record), "obf").setup == record.setup);
    must(record.tree.add(MoveTree::root, Seat::second, "d6"));
    for (const auto& [format, result] :
         Facts{{"transcript", ""}, {"ggf", "-64.000:r"}, {"pgn", "0-1"}, {"sgf", "W+R"}}) {
        const Record copy = only_game(written_as(format, record), format);
        CHECK(copy.setup == record.setup);
        CHECK(copy.tree == record.tree);
        CHECK(copy.result == result);
    }
}

TEST_CASE("No reader trips over a file that is cut short") {
    const Record record = only_game(std::string(wipe_out), "transcript");
    for (const RecordFormat& format : kind().formats) {
        const std::string whole = written_as(format.write ? format.id : "ggf", record);
        for (std::size_t length = 0; length < whole.size(); length += 3) {
            const auto games = format.open({whole.substr(0, length)});
            const auto part = games ? (*games)->read(0) : games.failure();
            if (part && format.write) CHECK(wipe_out.starts_with(main_line(*part)));
        }
    }
}

TEST_CASE("The public transcripts end as expected") {
    const std::vector<Record> games = public_games("games/transcripts.txt", "transcript");
    if (games.empty()) return;
    const auto rows = testing::table_rows(*testing::data_path("othello/games/transcripts.expected.tsv"));
    REQUIRE(games.size() == rows.size());
    for (std::size_t index = 0; index < games.size(); ++index) {
        CHECK(game_after(main_line(games[index]))->facts().at(0).second ==
              rows[index][1] + " " + rows[index][2]);
        CHECK(black_score(games[index]) == parse_int(rows[index][3]));
        CHECK(std::ranges::count(written_as("ggf", games[index]), 'A') == parse_int(rows[index][4]));
    }
    CHECK(public_games("openings/xot-large.txt", "transcript").size() == 10784);
    CHECK(public_games("openings/zebra-named-openings.txt", "transcript").size() == 76);
    CHECK(public_games("ffo/fforum-40-59.obf", "obf").size() == 20);
}

TEST_CASE("The public WTHOR and PGN games replay to their results") {
    const auto matching = [](const std::vector<Record>& games) {
        return std::ranges::count_if(games, [](const Record& game) {
            return game.result == fmt::format("{}-{}", black_score(game), square_count - black_score(game));
        });
    };
    const std::vector<Record> wthor = public_games("games/WTH_1977.wtb", "wthor");
    if (wthor.empty()) return;
    const std::vector<Record> pgn = public_games("games/WTH_1977.pgn", "pgn");
    CHECK(matching(wthor) == 12);
    CHECK(wthor[0].players == PerSeat<std::string>{"Inoue Hiroshi", "Heiberg Thomas"});
    CHECK(wthor[0].event == "World Championship");
    CHECK(std::ranges::equal(wthor, pgn, {}, &Record::tree, &Record::tree));
    CHECK(matching(public_games("games/WTH_1980.pgn", "pgn")) == 160);
    CHECK(matching(public_games("games/WTH_2025.wtb", "wthor")) == 2010);
}

TEST_CASE("The public GGF and SGF games replay, whatever their result tags say") {
    const std::vector<Record> ggs = public_games("games/ggs-2003.ggf", "ggf");
    if (ggs.empty()) return;
    REQUIRE(ggs.size() == 12);
    for (std::size_t index = 0; index < ggs.size(); ++index)
        CHECK(black_score(ggs[index]) == (index == 6 ? 33 : 32));

    const auto variants =
        opened({testing::contents_of(*testing::data_path("othello/games/ggs-variants.ggf"))}, "ggf");
    REQUIRE(variants->size() == 3);
    CHECK_THAT(refusal(variants->read(0)), Catch::Contains("size 4"));
    CHECK(last_position(must(variants->read(1))).final_score() == -26);
    CHECK(must(variants->read(1)).result == "-22.87");

    CHECK(black_score(public_games("games/edax-export-5.sgf", "sgf").at(0)) == 27);
    const Record contradicted = public_games("games/edax-export-18.sgf", "sgf").at(0);
    CHECK(main_line(contradicted) == wipe_out);
    CHECK(contradicted.result == "W+64");
}

}  // namespace
}  // namespace qiguan::othello
