#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "tests/games/junqi/two/game_copies.h"

namespace qiguan::junqi {
namespace {

using Catch::Contains;
using testing::must;
using testing::refusal;

const std::string annotated_game = R"([Game "Junqi"]
[First "小王 \"W\""]
[Second "Li"]
[Result "1-0"]
[Mode "dark"]
[QuietLimit "40"]
[Site "Home"]

{Before the set-up} 0. red:giacedhfkbcgfieijkdhhljgj
blue:cegadcihfkbfhgedikjghljji 1. c6-c7 {Bold &#125;} (1. a6-b5 a7-a6
(1... e7-d8)) 1... b7-c7 2. a6-b5 1-0
)";

Result<Record> record_in(std::string text, std::size_t index = 0) {
    return must(kind().formats.front().open({std::move(text)}))->read(index);
}

std::string with(std::string text, std::string_view old_part, std::string_view new_part) {
    for (auto at = text.find(old_part); at != std::string::npos;
         at = text.find(old_part, at + new_part.size()))
        text.replace(at, old_part.size(), new_part);
    return text;
}

TEST_CASE("a record is read, and written back the same") {
    const Record record = must(record_in(annotated_game));
    CHECK(record.fault.empty());
    CHECK(record.players[Seat::first] == "小王 \"W\"");
    CHECK(record.tree.move_count() == 8);
    const auto line = record.tree.path_to(record.tree.line_end());
    CHECK(record.tree[line[1]].action == "layout " + blue_layout);
    CHECK(record.tree[line[2]].comment == "Bold }");
    CHECK(record.tree[line[3]].seat == Seat::second);
    const std::string written = must(kind().formats.front().write(record));
    CHECK(split_words(written) == split_words(annotated_game));
}

TEST_CASE("a record reads the same however it is saved") {
    const Record clean = must(record_in(annotated_game));
    for (const std::string& text :
         {"\xef\xbb\xbf" + with(annotated_game, "\n", "\r\n\r\n"),
          "Club night\n" + annotated_game + "\nMore at www.example.com\n",
          with(with(annotated_game, "c6-c7", "Ｃ６ｘＣ７"), "[Mode \"dark\"]", "[MODE \"Dark\"]"),
          with(annotated_game, "red:giace", "RED：GIACE")}) {
        INFO(text);
        CHECK(kind().formats.front().recognise(text, fold_width(text)) == Likelihood::certain);
        const Record record = must(record_in(text));
        CHECK(record.fault.empty());
        CHECK(record.setup == clean.setup);
        CHECK(record.tree == clean.tree);
    }
    CHECK(must(record_in(annotated_game + with(annotated_game, "Li", "Zhao"), 1)).players[Seat::second] ==
          "Zhao");
}

TEST_CASE("a bad move is named, and the game before it is kept") {
    const Record record = must(record_in(with(annotated_game, "2. a6-b5", "2. b2-b3")));
    CHECK(record.fault.english() == "Cannot play move 3, \"b2-b3\": A mine never moves.");
    CHECK(record.tree.move_count() == 7);
    const Record cut = must(record_in(with(annotated_game, "e7-d8", "e7-a1")));
    CHECK(cut.fault.empty());
    CHECK(cut.remarks.size() == 1);
    CHECK_THAT(refusal(record_in(with(annotated_game, "Junqi", "四国军棋"))), Contains("四国军棋"));
    CHECK_THAT(refusal(record_in(with(annotated_game, "dark", "flip"))), Contains("Deal"));
    CHECK_THAT(refusal(record_in(with(annotated_game, "Site", "Position"))), Contains("Position tag"));
}

TEST_CASE("a record that leaves out a layout or the deal is not given one") {
    CHECK_THAT(must(record_in(with(annotated_game, red_layout, ""))).fault.english(),
               Contains("25 letters, and this one has 0"));
    CHECK_THAT(must(record_in("[Game \"Junqi\"]\n1. ready ready a6-a7")).fault.english(),
               Contains("must give a layout"));
    CHECK_THAT(refusal(record_in("[Game \"Junqi\"]\n[Mode \"flip\"]\n[Position \"\u3000\"]\n1. c3")),
               Contains("Deal"));

    const Record deal_face_down{.setup = {{{"mode", "flip"}}, " ", 7}};
    CHECK(must(record_in(must(kind().formats.front().write(deal_face_down)))).setup.deal == 7);
}

TEST_CASE("random games of every mode survive writing and reading") {
    const std::string mode = GENERATE("open", "dark", "flip");
    Record record{.setup = {must(complete_options(kind().options, {{"mode", mode}})), "",
                            mode == "flip" ? UINT64_MAX : 0}};
    const GameCopies copies(record.setup);
    Random random(3);
    for (MoveTree::Id last = MoveTree::root; !copies.referee().status().outcome;) {
        // Blue sets up first.
        const Seat seat = copies.referee().status().may_act[Seat::second] ? Seat::second : Seat::first;
        const std::string action = random.pick(copies.referee().choices(seat)).action;
        copies.play(seat, action);
        last = must(record.tree.add(last, seat, action));
    }
    record.outcome = copies.referee().status().outcome;
    const Record again = must(record_in(must(kind().formats.front().write(record))));
    CHECK(again.setup == record.setup);
    CHECK(again.tree == record.tree);
    CHECK_FALSE(again.result.empty());
}

}  // namespace
}  // namespace qiguan::junqi
