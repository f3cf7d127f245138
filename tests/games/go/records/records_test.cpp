#include <cstddef>
#include <string>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "games/go/records/formats.h"
#include "tests/games/go/support.h"

namespace qiguan::go {
namespace {

std::string main_line_of(const Record& record) {
    std::vector<std::string> actions;
    for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end()))
        actions.push_back(record.tree[id].action);
    return join(actions, ",");
}

void check_round_trip(const Record& record) {
    const Record again = first_record(must(write_sgf(record)));
    CHECK(again.fault.empty());
    CHECK((again.tree == record.tree));
    CHECK((again.setup == record.setup));
    CHECK((again.players == record.players));
    CHECK(again.result == record.result);
    CHECK((again.other_tags == record.other_tags));
}

TEST_CASE("records: real SGF files give their expected values, and survive being written") {
    const auto folder = testing::data_path("go/sgf");
    if (!folder) return;
    const auto rows = testing::table_rows(*folder + "/expected.tsv");
    CHECK(rows.size() == 30);
    for (const auto& row : rows) {
        CAPTURE(row[0]);
        const Record record = first_record(testing::contents_of(*folder + "/" + row[0]));
        CHECK(record.fault == Message());
        const GoGame game = end_of_record(record);
        CHECK(fact_of(game, "size") == row[1]);
        CHECK(std::to_string(record.tree.path_to(record.tree.line_end()).size()) == row[2]);
        CHECK(fact_of(game, "captures") == row[4] + " " + row[5]);
        check_round_trip(record);
    }
}

TEST_CASE("records: real names, comments and oddities") {
    const auto folder = testing::data_path("go/sgf/real");
    if (!folder) return;
    const auto real = [&](const char* name) {
        return first_record(testing::contents_of(*folder + "/" + name + ".sgf"));
    };
    const Source unlabelled{.bytes = testing::contents_of(*folder + "/sjis-no-ca.sgf"), .encoding = "SJIS"};
    const Record japanese = must(must(sgf_format().open(unlabelled))->read(0));
    CHECK(japanese.players[Seat::second] == "党毅飛");
    CHECK(real("sjis-no-ca").tree.move_count() == japanese.tree.move_count());
    CHECK(real("euckr-ca").players[Seat::first] == "이세돌");
    CHECK(real("gb2312-no-ca").tree[MoveTree::root].comment.starts_with("【第三型】 黑先"));
    CHECK(real("fox-km325").setup.options.at("komi") == "6.5");
    CHECK(real("fox-km325").setup.position.empty());
    CHECK(real("illegal-ko").remarks.at(0).english().starts_with("Move 213: "));
    CHECK(real("two-moves").remarks.at(0).english() == "Move 189: White moves out of turn.");

    const Record tygem = first_record(testing::contents_of(*folder + "/tygem-native.gib"), 1);
    CHECK(tygem.players[Seat::first] == "jy512");
    CHECK(tygem.date == "2016-03-26");
    CHECK(tygem.setup.options.at("handicap") == "3");
    CHECK(tygem.tree.move_count() == 118);
    CHECK(tygem.remarks.empty());
    check_round_trip(tygem);
}

TEST_CASE("records: komi as servers write it") {
    const auto komi = [](const std::string& properties) {
        return first_record("(;" + properties + ")").setup.options.at("komi");
    };
    CHECK(komi("AP[foxwq]KM[375]RU[Chinese]") == "7.5");
    CHECK(komi("AP[foxwq]KM[650]") == "6.5");
    CHECK(komi("AP[foxwq]KM[50]") == "0.5");
    CHECK(komi("KM[3.75]") == "7.5");
    CHECK(komi("KM[６,５目]") == "6.5");
    CHECK(komi("KM[-59.5]") == "-59.5");
    CHECK(komi("KM[many]") == "0");
}

TEST_CASE("records: a trail byte that looks like SGF") {
    // GBK for 乗 and 乚, whose second bytes are a backslash and a bracket.
    const Record record = first_record("(;CA[GBK]PB[\xba\xda\x81\x5c]PW[\xb0\xd7\x81\x5d\xc6\xe5];B[aa])");
    CHECK(record.players[Seat::first] == "黑乗");
    CHECK(record.players[Seat::second] == "白乚棋");
    CHECK(main_line_of(record) == "A19");
}

TEST_CASE("records: the start") {
    CHECK(end_of_record(first_record("(;SZ[7]HA[2];W[aa])")).position() == "O6/7/4X2/7/2X4/7/7 b - 0 0");
    CHECK(first_record("(;SZ[5]AB[aa:bb]AW[ee]PL[W])").setup.position == "XX3/XX3/5/5/4O w - 0 0");
    CHECK(first_record("(;SZ[5]HA[2];B[aa];B[bb];W[cc])").setup.position == "X4/1X3/5/5/5 w - 0 0");
    CHECK(main_line_of(first_record("(;SZ[5];B[aa];AE[aa]AW[bb];B[])")) == "A5,setup white B4 empty A5,pass");
    CHECK(main_line_of(first_record("My game (1)\r\n(;sz[5]\r\n\r\n;b[AA];w[tt])\r\nVisit us!")) ==
          "A5,pass");
    check_round_trip(first_record("(;SZ[7]QP[7/7/2XO3/1X1XO2/2XO3/7/7 w C4 1 0];W[aa])"));
}

TEST_CASE("records: stones set up as the first event stay an event") {
    const Record record = first_record("(;SZ[5](;AB[bb];W[aa]))");
    CHECK(main_line_of(record) == "setup black B4,A5");
    check_round_trip(record);
}

TEST_CASE("records: faults are named") {
    const Record record = first_record("(;SZ[9];B[aa];W[bb];B[aa];W[cc])");
    CHECK(record.fault.english() == "Cannot play move 3, \"B[aa]\": There is already a stone on A9.");
    CHECK(main_line_of(record) == "A9,B8");
    CHECK(first_record("(;SZ[9];B[zz])").fault.english() ==
          "Cannot play move 1, \"B[zz]\": \"zz\" is not a point of a 9x9 board.");
    CHECK(first_record("(;B[aa];W[b").fault.english() ==
          "Line 1 of the game opens a [ that is never closed.");
    CHECK(refusal(read_sgf_game("(;SZ[19:9])")) ==
          "A 19x9 board is not supported, only square ones from 5x5 to 19x19.");
    CHECK(refusal(read_sgf_game("(;GM[4])")) == "This SGF record is of game GM[4]; Go is GM[1].");

    const Record branched = first_record("(;B[aa](;W[bb])(;W[aa];B[dd](;W[ee]))(;C[why];W[bb]))");
    CHECK(branched.fault.empty());
    CHECK(branched.remarks.size() == 1);
    CHECK(branched.tree.move_count() == 3);
    CHECK(branched.tree[3].comment == "why");
}

TEST_CASE("records: the deepest nesting is read and written") {
    std::string text = "(;SZ[5]";
    for (std::size_t depth = 0; depth < limits::nested_variations; ++depth)
        text += depth % 2 == 0 ? "(;B[]" : "(;W[]";
    const Record record = must(read_sgf_game(text + std::string(limits::nested_variations + 1, ')')));
    CHECK(record.tree.move_count() == limits::nested_variations);
    CHECK(must(write_sgf(record)).ends_with(";W[])\n"));
    CHECK(refusal(read_sgf_game(text + "(;B[])")) == "The variations are nested more than 100000 deep.");
}

TEST_CASE("records: set-up points count towards the limit, as a few bytes name a whole board of them") {
    std::string text = "(;B[aa]";
    for (std::size_t points = 0; points <= limits::tree_moves; points += most_points) text += ";AE[aa:ss]";
    CHECK_THAT(refusal(read_sgf_game(text + ")")),
               Catch::EndsWith("The game sets up more than 2000000 points."));
}

TEST_CASE("records: a collection") {
    const auto games = must(sgf_format().open({"(;PB[A]PW[B]RE[B+R];B[aa])\n(;PB[C]PW[D];B[bb])"}));
    REQUIRE(games->size() == 2);
    CHECK(games->title(0) == "A - B  B+R");
    CHECK(main_line_of(must(games->read(1))) == "B18");
    CHECK(sgf_format().recognise("", "(;GM[1])") == Likelihood::certain);
    CHECK(sgf_format().recognise("", "1. h2e2 (1. b2e2) h9g7") == Likelihood::no);
}

TEST_CASE("records: a counted match is written with its result and its marks") {
    Record record{.setup = {{}, walled_position}, .players = {"a]b\\", "白"}};
    GoGame game = game_from(walled_position);
    for (const char* action : {"pass", "pass", "propose B6 G4", "accept 1", "accept 1"}) {
        const Seat seat = next_to_act(game.status());
        must(game.apply(seat, action));
        must(record.tree.add(record.tree.line_end(), seat, action));
    }
    record.outcome = game.status().outcome;
    const Record again = first_record(must(write_sgf(record)));
    CHECK(again.result == "W+0.5");
    CHECK((again.players == record.players));
    CHECK((end_of_record(again).status().outcome == record.outcome));
    record.outcome = {Team::first, "resignation"};
    CHECK(first_record(must(write_sgf(record))).result == "B+R");
}

TEST_CASE("records: Tygem's passes, result and faults") {
    const Record record = first_record(
        "\\HS\r\n\\[GAMEINFOMAIN=GRLT:1,ZIPSU:25,GONGJE:65\\]\r\n\\HE\r\n\\GS\r\nINI 0 1 0 &4\r\n"
        "STO 0 2 1 3 15\r\nSKI 0 3\r\nSTO 0 4 1 3 19\r\n\\GE\r\n",
        1);
    CHECK(record.result == "W+2.5");
    CHECK(record.setup.options.at("komi") == "6.5");
    CHECK(main_line_of(record) == "D4,pass");
    CHECK(record.fault.english().starts_with("Cannot play move 3, \"STO 0 4 1 3 19\""));
}

TEST_CASE("records: Tygem's handicap, and its header is only text") {
    const Record record = first_record("\\[GAMEINFOMAIN=GAMENAME:a\x1b[2J\\]\nINI 0 1 2\nSKI 0 2\n", 1);
    CHECK(record.event == "a [2J");
    CHECK(record.setup.position.empty());
    CHECK(record.tree[1].seat == Seat::second);
    CHECK(refusal(gib_format().open({"INI 0 1 10"})) == "A 19x19 board takes a handicap of at most 9.");
}

}  // namespace
}  // namespace qiguan::go
