// Records of every game, through the files that players open and save.
#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/dates.h"
#include "core/storage/record_file.h"
#include "core/storage/record_output.h"
#include "core/study/tree_cursor.h"
#include "games/catalog.h"
#include "tests/catalog/variants.h"
#include "tests/support/sample_records.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

struct Files {
    RecordFile open(std::string_view bytes) const {
        return must(open_record_file(catalog(), folder.write("file", bytes)));
    }
    Record read(std::string_view bytes) const { return must(open(bytes).read(0)); }

    // The main line, and then any fault or remarks.
    std::string moves(std::string_view bytes) const {
        const Record record = read(bytes);
        std::vector<std::string> words;
        for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end()))
            words.push_back(record.tree[id].action);
        if (!record.fault.empty()) words.push_back(record.fault.english());
        for (const Message& remark : record.remarks) words.push_back(remark.english());
        return join(words, " ");
    }

    std::string converted(std::string_view bytes, std::string_view format) const {
        const RecordFile file = open(bytes);
        return must(must(find_writer(*file.kind, format))->write(must(file.read_whole(0))));
    }

    TreeCursor at_end(std::string_view bytes) const {
        const RecordFile file = open(bytes);
        TreeCursor cursor = must(TreeCursor::open(*file.kind, must(file.read(0))));
        cursor.go_to(cursor.last_node());
        return cursor;
    }

    std::string option(const std::string& properties, const char* id) const {
        return read("(;GM[1]" + properties + ")").setup.options.at(id);
    }

    TemporaryFolder folder;
};

void check_same_record(const Record& again, const Record& record) {
    CHECK((again.tree == record.tree));
    CHECK((again.setup == record.setup));
    CHECK((again.players == record.players));
    CHECK(std::tie(again.result, again.event, again.date) ==
          std::tie(record.result, record.event, record.date));
    for (const auto& tag : record.other_tags) CHECK(std::ranges::count(again.other_tags, tag) > 0);
}

// One edit of any kind, at a random place.
void edit_at_random(TreeCursor& cursor, Random& random) {
    cursor.step(static_cast<int>(random.below(7)) - 3);
    const Seat seat = next_to_act(cursor.here().status());
    const std::vector<Choice> choices = cursor.here(seat).game().choices(seat);
    const Point point{static_cast<int>(random.below(5)), static_cast<int>(random.below(5))};
    switch (random.below(10)) {
        case 0: return cursor.set_comment("好 ]}|| \\ (;\n1. line " + std::to_string(random.below(99)));
        case 1: return cursor.set_mark({point, "TR"});
        case 2: return cursor.set_mark({point, "LB", "A"});
        case 3: return void(cursor.set_glyph(random.pick(move_glyphs)));
        case 4: return void(cursor.promote());
        case 5: return random.below(3) == 0 ? void(cursor.delete_from_here()) : void();
        default:
            if (cursor.here().status().phase == Phase::play)
                must(cursor.try_move(random.pick(choices).action));
    }
}

// Whatever order a format keeps a node's properties in, and however it spells a glyph.
std::vector<std::string> outline_of(const MoveTree& tree) {
    std::vector<std::string> lines;
    for (MoveTree::Id id = MoveTree::root; id != MoveTree::none; id = tree.next_below(id)) {
        lines.push_back(std::to_string(tree.nodes_to(id).size()) + tree[id].action + tree[id].comment);
        lines.back() += glyph_of(tree[id].properties);
        for (const Mark& mark : marks_of(tree[id].properties))
            lines.back() +=
                mark.shape + std::to_string(mark.point.x) + std::to_string(mark.point.y) + mark.label;
    }
    return lines;
}

}  // namespace

TEST_CASE_METHOD(Files, "records: lists of Xiangqi moves, as people type them") {
    for (const char* text :
         {"1、炮二平五，马8进7；2、马二进三。", "1.炮二平五;马8进7;2.马二进三",
          "(1) 炮二平五 马8进7 (2) 马二进三", "①炮二平五 马8进7 ②马二进三",
          "第1回合：炮二平五 马8进7\n第2回合：马二进三", "红：炮二平五 黑：马8进7\n红：马二进三",
          "棋谱：炮二平五。马8进7。马二进三。", "1.炮二平五马8进72.马二进三", "1. C2.5 H8+7 !2. H2+3",
          "1. P2-5 M8.7 2. M2.3", "1. Che3 Hg8 2. Hg3", "1. h3e3 h10g8 2. h1g3",
          "position startpos moves h2e2 h9g7 h0g2", "1. 炮二平五 ……\n1. …… 马8进7\n2. 马二进三"}) {
        INFO(text);
        CHECK(moves(text) == "h2e2 h9g7 h0g2");
    }
    CHECK(open("1. 炮二平五 马8进7\n2. 马二进三\n1. 兵七进一\n\n1. 相三进五").size() == 3);
}

TEST_CASE_METHOD(Files, "records: a position alone, or above the moves") {
    const std::string fen = "3k5/9/9/9/9/9/9/9/4R4/4K4 b - - 0 1";
    CHECK(read(fen).setup.position == fen);
    for (const std::string& text : {"FEN: " + fen + "\n1. …… 将4进1", "position fen " + fen + " moves d9d8",
                                    "残局\n" + fen + "\n将4进1"}) {
        INFO(text);
        CHECK(read(text).setup.position == fen);
        CHECK(moves(text) == "d9d8");
    }
    const std::string rows = "-------- -------- -------- ---OX--- ---XO--- -------- -------- X-------";
    std::string board = rows;
    std::erase(board, ' ');
    std::string diagram = rows;
    std::ranges::replace(diagram, ' ', '\n');
    for (const std::string& text :
         {rows + " X\nf5d6", diagram + "\nX\nf5 d6", "BO[8 " + rows + " *]\nf5d6"}) {
        INFO(text);
        CHECK(read(text).setup.position == board + " X");
        CHECK(moves(text) == "f5 d6");
    }
    CHECK(read("[8 " + rows + " O]").setup.position == board + " O");
}

TEST_CASE_METHOD(Files, "records: text that holds moves is never skipped in silence") {
    using Catch::Contains;
    CHECK_THAT(moves("炮二平五 马8进7\n码二进三 车9平8"), Contains("h9g7 Cannot play move 3"));
    CHECK_THAT(moves("h2e2 h9g7\nz0g2"), Contains("h9g7 Cannot play move 3"));
    CHECK_THAT(moves("炮二平五 马8进7\n然后 红方 走 马二进三 了"),
               Contains("Line 2 of the game is not read"));
    CHECK_THAT(moves("1. h2e2 h9g7 1-0 h0g2"), Contains("is not read, though it has moves"));
    CHECK_THAT(moves("FORMAT WXF\nSTART{ 1. C2.5 H8+7"), Contains("ends before the game does"));
    CHECK_THAT(moves("[Variant \"xiangqi\"]\n1. Ra1 Ra8 2. Ri1 *"), Contains("Move 3, \"Ri1\", may be"));
}

TEST_CASE_METHOD(Files, "records: the conditions of a game of Go") {
    for (const auto& [written, komi] : Facts{{"KM[3又3/4子]", "7.5"},
                                             {"KM[黑贴3¾子]", "7.5"},
                                             {"KM[六目半]", "6.5"},
                                             {"KM[6.25]RU[Japanese]", "6.25"},
                                             {"KO[7.5]", "7.5"},
                                             {";KM[5.5]", "5.5"},
                                             {"(;KM[4.5];B[aa])(;KM[1];B[bb])", "4.5"}})
        CHECK(option(written, "komi") == komi);
    CHECK(read("(;GM[1]KM[6 or 7])").remarks.size() == 1);
    for (const auto& [written, rules] : Facts{{"AGA", "aga"},
                                              {"New Zealand", "nz"},
                                              {"Korean", "korean"},
                                              {"koPOSITIONALscoreAREAtaxNONEsui1", "chinese"},
                                              {"koSITUATIONALscoreAREAtaxNONEsui1", "nz"},
                                              {"koSIMPLEscoreTERRITORYtaxSEKIsui0", "japanese"}}) {
        CHECK(option("RU[" + written + "]", "rules") == rules);
        CHECK_THAT(converted("(;GM[1]RU[" + written + "])", "sgf"), Catch::Contains("RU[" + written + "]"));
    }
    CHECK_THAT(moves("(;GM[1]RU[House])"), Catch::Contains("does not have the rules RU[House]"));
    const std::string fox = "(;GM[1]HA[0];B[pd];B[dp];W[pp])";
    CHECK((read(fox).setup.options.at("handicap") == "2" && moves(fox) == "Q4"));
    CHECK(read("(TE[Cup]RD[2021-03-04];B[qd])").event == "Cup");
    CHECK(read("(;GM[1]CA[GB2312]PB[\xca\xb1\xd4\xbd])").players[Seat::first] == "时越");
    CHECK(read("(;GM[1]CA[GB2312]PB[时越])").players[Seat::first] == "时越");
    const Record tygem = read(
        "\\HS\n\\[GAMEINFOMAIN=LINE:9\\]\n\\[GAMEINFOSUB=GDATE:2025-03-04-10-00-00\\]\n"
        "\\[BUSERINFO=BID:li,BLV:20\\]\n\\HE\n\\GS\nSTO 0 2 1 4 4\n\\GE\n");
    CHECK((tygem.players[Seat::first] == "li" && tygem.date == "2025-03-04" && tygem.tree[1].action == "E5"));
    CHECK(tygem.other_tags == Facts{{"BR", "3d"}});
}

TEST_CASE_METHOD(Files, "records: Go's rule sets differ in handicap, suicide and ko") {
    const auto margin = [&](const std::string& rules) {
        const Record record =
            read("(;GM[1]SZ[5]KM[0.5]HA[2]RU[" + rules + "]AB[bb][dd];W[];B[];QB[accept];QW[accept])");
        const RecordFormat& sgf = *must(find_writer(*must(find_game(catalog(), "go")), "sgf"));
        Record ended = record;
        ended.outcome = Outcome{Team::first, "score"};
        return read(must(sgf.write(ended))).result;
    };
    CHECK(margin("Chinese") == "B+22.5");
    CHECK(margin("AGA") == "B+23.5");
    CHECK(margin("NZ") == "B+24.5");
    CHECK(margin("Korean") == "B+22.5");

    const auto refused = [&](const std::string& rules, const std::string& game, const char* move) {
        return refusal(at_end("(;GM[1]SZ[5]RU[" + rules + "]" + game + ")").try_move(move));
    };
    const std::string two_stones = "AB[aa]AW[ab][bb][ca]PL[B]";
    CHECK(refused("NZ", two_stones, "B5") == "accepted");
    CHECK_THAT(refused("AGA", two_stones, "B5"), Catch::Contains("suicide"));
    CHECK_THAT(refused("NZ", "AW[ab][ba]PL[B]", "A5"), Catch::Contains("suicide"));
    // Sending two and returning one: the board comes back, but with the other side to move.
    const std::string cycle = "AB[ba][ab]AW[bb][cb][da]PL[B];B[ca];W[aa]";
    CHECK_THAT(refused("Chinese", cycle, "B5"), Catch::Contains("superko"));
    CHECK(refused("AGA", cycle, "B5") == "accepted");
    CHECK(refused("Korean", cycle, "B5") == "accepted");
    CHECK_THAT(refused("AGA", cycle + ";B[ba];W[]", "C5"), Catch::Contains("superko"));
}

TEST_CASE_METHOD(Files, "records: the formats of WBaduk, PandaNet, CCBridge and Othello Quest") {
    const Record ngf = read(sample_record("ngf"));
    CHECK(moves(sample_record("ngf")) == "C8 pass E5");
    CHECK((ngf.players[Seat::first] == "Li" && ngf.result == "W+2.5" && ngf.date == "2023-01-02"));
    CHECK(ngf.setup.options.at("komi") == "6.5");

    const Record ugf = read(sample_record("ugf"));
    CHECK(moves(sample_record("ugf")) == "C7 pass");
    CHECK((ugf.players[Seat::second] == "Wu" && ugf.result == "W+R" && ugf.setup.position.empty()));
    CHECK((ugf.tree[3].action == "E5" && ugf.tree[3].comment == "Better." && ugf.tree[3].parent == 1));

    for (const char* format : {"cbf", "cbr", "cbl"}) {
        INFO(format);
        const Record record = read(sample_record(format));
        CHECK(moves(sample_record(format)) == "h2e2 h9g7");
        CHECK((record.players[Seat::first] == "甲" && record.result == "0-1" &&
               record.tree[1].comment == "好"));
    }
    CHECK(read(sample_record("cbr")).tree[3].action == "b9c7");
    CHECK(must(open(sample_record("cbl")).read(1)).players[Seat::first] == "乙");
    const std::string cbf = sample_record("cbf");
    CHECK_THAT(moves(cbf.substr(0, cbf.find("70-62"))), Catch::StartsWith("h2e2 Line 4 is not valid XML"));

    const Record quest = read(sample_record("quest"));
    CHECK(moves(sample_record("quest")) == "f5 d6");
    CHECK((quest.players[Seat::second] == "wu" && quest.result == "W+R" && quest.date == "2023-01-02"));
}

TEST_CASE_METHOD(Files, "records: what was read is written back") {
    for (const auto& [format, text, kept] : std::vector<std::tuple<const char*, std::string, std::string>>{
             {"sgf", "(;GM[1]XX[a][b];B[ee]N[Idea]LB[cc:A]TR[ee]BL[55]BM[1];C[look]SQ[aa:bb];AE[ee];W[cc])",
              "XX[a][b];B[ee]N[Idea]LB[cc:A]TR[ee]BL[55]BM[1];SQ[aa:bb]C[look];AE[ee];W[cc])"},
             {"sgf", "(;GM[1](;PB[Ann]KM[6.5];B[pd])(;PB[Cy]KM[5.5];B[qd]))",
              "RU[Japanese](;PB[Ann]KM[6.5];B[pd])(;PB[Cy]KM[5.5];B[qd]))"},
             {"sgf", "(;GM[2]BR[2k];B[f5]TR[f5];AB[a1];W[d6])", ";B[f5]TR[f5];AB[a1];W[d6])"},
             {"pgn", "[Red \"a\"][ECCO \"C55\"]\n1. h2e2! $1 h9g7?? $4 2. h0g2 *", "1. H2-E2! $1 H9-G7?? $4"},
             {"ggf", "(;GM[Othello]XY[z]TY[8r]B[f5/1.5/2]W[d6//3];)", "B[f5/1.5/2]W[d6//3]"},
             {"ubb", "[DhtmlXQ_redrating]2500[DhtmlXQ_result]红先胜[DhtmlXQ_movelist]7747",
              "redrating]2500"}}) {
        INFO(text);
        std::string written = converted(text, format);
        check_same_record(read(written), read(text));
        std::erase(written, '\n');
        CHECK_THAT(written, Catch::Contains(kept));
    }
    CHECK(at_end("(;GM[2];B[f5];AB[a1];W[d6])").here().board().position().front() == 'X');
    CHECK_THAT(converted("(;GM[Othello]DT[2003.12.15_12:33:18.MST]B[f5];)", "sgf"),
               Catch::Contains("DT[2003-12-15]"));
    CHECK(pgn_date("1071520398") == "2003.12.15");
    CHECK(iso_date("4/5/1996") == "4/5/1996");
    const std::string ending = "3k5/9/9/9/9/9/9/9/4R4/4K4 b - - 0 1";
    CHECK(read(converted(ending, "xqf")).setup.position == ending);
    CHECK(converted("h2e2 h9g7 h0g2", "chinese").starts_with("1. 炮二平五 马"));
    CHECK(moves(converted(ending + " d9d8 e1e2", "chinese")) == "d9d8 e1e2");
}

TEST_CASE_METHOD(Files,
                 "records: random edits survive writing and reading in every format, and can all be undone") {
    Random random(20);
    for (const Variant& variant : main_variants()) {
        Match match = variant.start();
        wander(match, random, 6);
        const GameKind& kind = match.kind();
        Record original = must(to_record(match));
        original.players = {"甲", "B"};
        TreeCursor cursor = must(TreeCursor::open(kind, original));
        for (int edits = 0; edits < 60; ++edits) edit_at_random(cursor, random);
        for (const RecordFormat& format : kind.formats) {
            if (!format.keeps_comments) continue;
            const std::string bytes = must(format.write(cursor.record()));
            CAPTURE(format.id, printable(bytes));
            const Record once = read(bytes);
            CHECK(outline_of(once.tree) == outline_of(cursor.record().tree));
            check_same_record(read(must(format.write(once))), once);
        }
        const MoveTree edited = cursor.record().tree;
        while (cursor.undo()) {
        }
        CHECK((cursor.record().tree == original.tree && !cursor.changed()));
        CHECK(cursor.record().tree.move_count() == original.tree.move_count());
        while (cursor.redo()) {
        }
        CHECK((cursor.record().tree == edited));
    }
}

TEST_CASE_METHOD(Files, "records: saving one game of a collection keeps the others") {
    for (const auto& [before, own, after] : std::vector<std::tuple<std::string, std::string, std::string>>{
             {"Club games\n(;GM[1]ZZ[kept];B[aa])\n", "(;GM[1];B[bb])", "\n(;GM[1];B[cc];B[cc])\n"},
             {"[Red \"a\"]\n1. 炮二平五 *\n\n", "[Red \"b\"]\n1. c3c4 *", "\n\n[Red \"c\"]\n1. oops\n"},
             {"1. 炮二平五 马8进7\n\n", "1. 兵七进一 卒7进1", "\n\n1. 相三进五\n"},
             {"<p>[DhtmlXQ][DhtmlXQ_movelist]7747[/DhtmlXQ]", "[DhtmlXQ][DhtmlXQ_movelist]7967[/DhtmlXQ]",
              "</p>[DhtmlXQ][DhtmlXQ_movelist]1747[/DhtmlXQ]"},
             {"1 (;GM[Othello]B[f5];)\n1 ", "(;GM[Othello]B[d3];)", "\n1 (;GM[Othello]B[c4];)\n"},
             {"f5d6 Tiger\n", "d3c5", "\nc4e3\n"}}) {
        INFO(own);
        const RecordFile file = open((before + own).append(after));
        Record record = must(file.read(1));
        record.players[Seat::first] = "Edited";
        for (int saves = 0; saves < 2; ++saves)
            record.origin = must(write_record(catalog(), file.path, *file.format, record));
        CHECK_THAT(contents_of(file.path), Catch::StartsWith(before) && Catch::EndsWith(after));
        CHECK(games_in_file(catalog(), file.path) == 3);

        record.origin = {};
        CHECK(must(write_record(catalog(), file.path, *file.format, record)).index == 3);
        CHECK_THAT(refusal(write_one_game(catalog(), file.path, "x")), Catch::Contains("holds 4 games"));
    }
}

TEST_CASE_METHOD(Files, "records: saving follows a game that has moved, and never drops what was not read") {
    const RecordFile file = open("(;CA[GBK]PB[\xba\xda];B[aa])(;GM[1];B[bb])");
    const Record second = must(file.read(1));
    folder.write("file", "(;GM[1];B[ss])" + contents_of(file.path));
    CHECK(must(write_record(catalog(), file.path, *file.format, second)).index == 2);
    CHECK_THAT(contents_of(file.path), Catch::Contains("(;CA[UTF-8]PB[黑];B[aa])"));

    for (const std::string& bytes :
         {std::string("(;GM[1];B[aa](;W[bb])(;W[aa]))"), packed_as("a.zip", {{"a.sgf", "(;GM[1];B[aa])"}})}) {
        const RecordFile lossy = open(bytes);
        CHECK_THAT(refusal(write_record(catalog(), lossy.path, *lossy.format, must(lossy.read(0)))),
                   Catch::EndsWith("Choose another name."));
        CHECK(contents_of(lossy.path) == bytes);
    }
}

TEST_CASE_METHOD(Files, "records: an archive is a collection, within the size limit") {
    const Facts files{
        {"README", "Dear Ann"}, {"a.sgf", "(;GN[First];B[aa])(;B[bb])"}, {"b.ngf", sample_record("ngf")}};
    for (const char* name : {"a.zip", "a.tar.gz", "a.tar.xz"}) {
        const RecordFile file = open(packed_as(name, files));
        REQUIRE(file.size() == 3);
        CHECK(file.games->title(0) == "First  a.sgf");
        CHECK(must(file.read(2)).players[Seat::first] == "Li");
        CHECK_THAT(file.remarks.at(0).english(), Catch::Contains("left out: 1. README"));
    }
    CHECK(moves(packed_as("a.gz", {{"a", "f5d6"}})) == "f5 d6");
    const std::string bomb = packed_as("a.gz", {{"a", std::string(limits::file_bytes + 1, ' ')}});
    CHECK_THAT(refusal(open_record_file(catalog(), folder.write("bomb", bomb))),
               Catch::EndsWith("more than 64 MiB."));

    const std::string whole =
        packed_as("a.tar", {{"a.sgf", "(;B[aa])"}, {"b.sgf", "(;C[" + std::string(5000, 'x') + "])"}});
    CHECK_THAT(moves(whole.substr(0, 2000)),
               Catch::StartsWith("A19 The archive cannot be unpacked to its end"));
}

}  // namespace qiguan::testing
