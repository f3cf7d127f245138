#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/xiangqi/records/formats.h"
#include "tests/games/xiangqi/playing.h"
#include "tests/support/formats.h"

namespace qiguan::xiangqi {
namespace {

Result<Record> try_reading(const std::string& bytes, std::size_t index = 0) {
    const RecordFormat* format = testing::surest_format(kind(), bytes.substr(0, 1 << 14));
    REQUIRE(format != nullptr);
    const auto games = format->open({bytes});
    if (!games) return games.failure();
    REQUIRE(index < (*games)->size());
    return (*games)->read(index);
}

Record record_in(const std::string& bytes, std::size_t index = 0) {
    return must(try_reading(bytes, index));
}

std::string written_as(std::string_view id, const Record& record) {
    return must(std::ranges::find(kind().formats, id, &RecordFormat::id)->write(record));
}

std::string main_line(const Record& record) {
    std::vector<std::string> moves;
    for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end()))
        moves.push_back(record.tree[id].action);
    return join(moves, " ");
}

void check_round_trips(Record record) {
    if (record.format == "xqf") {
        const Record again = record_in(written_as("xqf", record));
        CHECK(again.tree == record.tree);
        CHECK(again.setup == record.setup);
        CHECK(again.result == record.result);
        // Only XQF says what kind of game it holds.
        record.tree.properties(MoveTree::root).clear();
    }
    for (const char* format : {"pgn", "ubb"}) {
        INFO(format);
        const Record again = record_in(written_as(format, record));
        CHECK(again.tree == record.tree);
        CHECK(again.setup == record.setup);
        CHECK(again.players == record.players);
        CHECK(again.event == record.event);
    }
}

TEST_CASE("every sample record gives its expected values, and survives being written") {
    const auto folder = testing::data_path("xiangqi/games");
    if (!folder) return;
    for (const auto& row : testing::table_rows(*folder + "/expected.tsv")) {
        INFO(row[0]);
        const Record record = record_in(testing::contents_of(*folder + "/" + row[0]));
        CHECK(main_line(record) == trim(row[7]));
        // The expected count takes in the rest of a variation after its illegal move, which two files have.
        const std::size_t unplayable = row[0] == "huge_opening_tree.ubb" ? 4
                                       : row[0] == "v18_wildhouse.xqf"   ? 11
                                                                         : 0;
        if (!row[3].empty()) CHECK(std::to_string(record.tree.move_count() + unplayable) == row[3]);
        CHECK(game_at(record.setup.position)->position().starts_with(row[4]));
        CHECK(game_at(record.setup.position, main_line(record))->position().starts_with(row[5]));
        CHECK(record.remarks.size() == (unplayable > 0 ? 1 : 0));
        CHECK(record.fault.english() == (row[0] == "iccs_dashed_utf8.pgn"
                                             ? "Cannot play move 21, \"I3-I4\": There is no piece on i3."
                                             : ""));
        // One file has too little text for its charset to be guessed.
        const Source named{.bytes = testing::contents_of(*folder + "/" + row[0]), .encoding = "GBK"};
        check_round_trips(row[0] == "v16_composition.xqf" ? must(must(xqf_format().open(named))->read(0))
                                                          : record);
    }
}

TEST_CASE("names and comments are decoded, in GBK and Big5") {
    const auto folder = testing::data_path("xiangqi/games");
    if (!folder) return;
    const auto sample = [&](const std::string& name) {
        return record_in(testing::contents_of(*folder + "/" + name));
    };
    CHECK(sample("big5_endgame_237.pgn").players[Seat::second] == "李義庭");
    CHECK(sample("playok.wxf").players[Seat::first] == "jugador rojo");
    const Record binary = sample("v18_sample.xqf");
    CHECK(binary.players[Seat::first] == "许银川");
    CHECK(binary.result == "1-0");
    CHECK(binary.tree[MoveTree::root].comment.find("象棋让九子") != std::string::npos);
}

TEST_CASE("one game reads the same however it is spelt") {
    const std::string text = GENERATE(
        "1. 炮二平五 马８进７ 2. 马二进三",
        "\xef\xbb\xbf【名局】中炮\r\n\r\n１．砲二平五　馬8進7\r\n２．傌二進三\r\n欢迎访问本站",
        "炮二平五马8进7马二进三 红胜", "1. C2=5 h8+7 2. N2+3 *", "1. Che2 Hg7 2. Hg2",
        "1. 炮二平五 马 8 进 7\n2. 马 二 进 三", "1. H2-E2 h9g7 2. h0-g2",
        "1. 炮二平五\ufffd \ufffd马8进7 2. 马二进三", "format wxf\nstart {\n1. C2.5 h8+7 2. H2+3 } end",
        "<p>[dhtmlxq][DHTMLXQ_MOVELIST]7747７０６２\r\n7967[/DhtmlXQ_x]");
    INFO(text);
    const Record record = record_in(text);
    CHECK(main_line(record) == "h2e2 h9g7 h0g2");
    CHECK(record.fault.english().empty());
}

TEST_CASE("play starts from a FEN tag, with Black to move if it says so") {
    const Record record =
        record_in("[FEN \"3k5/9/9/r8/9/9/9/9/9/4K4 b - - 0 7\"]\n7... 车１平５ 8. 帅五平四");
    CHECK(main_line(record) == "a6e6 e0f0");
    CHECK(record.tree[1].seat == Seat::second);
    CHECK(written_as("pgn", record).ends_with("\n7... A6-E6 8. E0-F0 *\n"));
    check_round_trips(record);
}

TEST_CASE("PGN and WXF take a result from after the moves, and name a bad FEN") {
    for (const char* text : {"1. C2=5 H8+7 0-1", "FORMAT WXF\nSTART{ 1. C2=5 H8+7 0-1 }END"})
        CHECK(record_in(text).result == "0-1");
    for (const char* text : {"[Red \"a\"] [FEN \"9/9\"] 1. C2=5", "FORMAT WXF\nFEN 9/9\nSTART{ 1. C2=5 }END"})
        CHECK(refusal(try_reading(text)) ==
              "The FEN tag is wrong. A Xiangqi FEN has 10 ranks, and this one has 2.");
}

TEST_CASE("a file named without front or rear is read so that the game goes on") {
    const std::string start = "[FEN \"3k5/9/9/9/R8/9/R8/9/9/4K4 w\"] 1. 车九平八 将４进１ 2. ";
    CHECK(main_line(record_in(start + "车九退五")) == "a3b3 d9d8 a5a0");
    CHECK(main_line(record_in(start + "车九进六")) == "a5b5 d9d8 a3a9");
}

TEST_CASE("a bad move ends its own line and no other") {
    const Record record = record_in("1. h2e2 (1. b2e2 b9b1) h9g7 2. h0f1 (2. h0g2) i9h9");
    CHECK(main_line(record) == "h2e2 h9g7");
    CHECK(record.fault.english() == "Cannot play move 3, \"h0f1\": The horse's leg is blocked.");
    CHECK(record.tree.move_count() == 3);
    REQUIRE(record.remarks.size() == 1);
    CHECK(record.remarks[0].english().starts_with("A variation is cut short. Cannot play move 2, \"b9b1\""));
}

TEST_CASE("a DhtmlXQ variation that forks from nowhere is left out") {
    const Record record = record_in("[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist][DhtmlXQ_move_0_9_1]7062");
    CHECK(record.tree.move_count() == 1);
    CHECK(record.remarks == std::vector{msg("Variation {0} has no place in the game.", 1)});
}

TEST_CASE("other games and variants are not taken for Xiangqi") {
    CHECK(testing::surest_format(kind(), "[White \"a\"] 1. e4 e5 2. Nf3 Nc6") == nullptr);
    CHECK(testing::surest_format(kind(), "[Black \"a\"] 1. C4 C5 2. D6") == nullptr);
    CHECK(testing::surest_format(kind(), "f5d6c3d3c4") == nullptr);
    CHECK(testing::surest_format(kind(), "(;GM[1]SZ[19];B[pd])") == nullptr);
    CHECK(refusal(try_reading("[Variant \"janggi\"] 1. Hc3")) == "The variant \"janggi\" is not supported.");
}

TEST_CASE("a collection gives each of its games") {
    for (const char* format : {"pgn", "ubb"})
        CHECK(main_line(record_in(
                  written_as(format, record_in("h2e2")) + "advert\n" + written_as(format, record_in("c3c4")),
                  1)) == "c3c4");
}

TEST_CASE("a match is written with its odds, its result and any text") {
    Record record{.setup = {.options = {{"handicap", "horse"}}},
                  .players = {"a\"]<b>", "[/DhtmlXQ]"},
                  .outcome = Outcome{qiguan::Team::second}};
    record.tree.comment(must(record.tree.add(MoveTree::root, Seat::first, "h2e2"))) =
        "}|| [/DhtmlXQ_comment1]\n|x";
    for (const auto& [format, result] : {std::pair{"pgn", "0-1"}, {"ubb", "黑胜"}}) {
        const Record again = record_in(written_as(format, record));
        CHECK(again.setup.position.ends_with("/R1BAKABNR w - - 0 1"));
        CHECK(again.result == result);
        CHECK(again.players == record.players);
        CHECK(again.tree == record.tree);
    }
}

TEST_CASE("a damaged XQF file is refused, or read up to the damage") {
    const auto path = testing::data_path("xiangqi/games/v12_handicap.xqf");
    if (!path) return;
    std::string bytes = testing::contents_of(*path);
    CHECK(refusal(try_reading(bytes.substr(0, 500))) == "The XQF file is cut short in its header.");
    CHECK(record_in(bytes.substr(0, bytes.size() - 9))
              .fault.english()
              .starts_with("The XQF file is cut short after"));
    bytes[2] = 19;
    CHECK(refusal(try_reading(bytes)) == "XQF version 19 is not supported, only versions 10 to 18.");
}

TEST_CASE("whatever is read from a corrupted file is a legal game") {
    const auto folder = testing::data_path("xiangqi/games");
    if (!folder) return;
    Random random(6);
    for (const char* name : {"v12_classic.xqf", "variations.ubb", "playok.wxf", "big5_endgame_237.pgn"}) {
        const std::string whole = testing::contents_of(*folder + "/" + name);
        const RecordFormat* format = testing::surest_format(kind(), whole);
        for (int trial = 0; trial < 100; ++trial) {
            std::string bytes = whole;
            for (int wound = 0; wound < 3; ++wound) bytes[random.below(bytes.size())] = random.pick(whole);
            const auto games = format->open({bytes});
            if (!games) continue;
            if (const auto record = (*games)->read(0)) game_at(record->setup.position, main_line(*record));
        }
    }
}

}  // namespace
}  // namespace qiguan::xiangqi
