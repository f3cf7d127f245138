#include "core/storage/save.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "tests/core/nim.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

// Every kind of line that format 1 has, but for `seat`. Players have such files: never change it.
constexpr std::string_view format_one = R"(qiguan-save 1
game nim
state 2 over second
player first human "Ann \"棋\" Lee"
player second computer "" wise 7 1500
option secrets on
position 12
deal 7
seed 18446744073709551615
clock 10+2.5
series 1 3
play first "word fox" left 600000
play second "word owl" left 600000
note first "note hen"
play first 3 left 590000
play second 1 left 580000
undone play first 2 left 570000
undone note second "note bee"
time 585000 580000
peeked
ending resignation first
with chat "two\nlines"
end
)";

Result<SavedGame> read_nim(std::string_view bytes) {
    return read_save({&nim()}, bytes);
}

std::string rewritten(std::string_view bytes) {
    const SavedGame game = must(read_nim(bytes));
    return write_save(*game.match, game.link);
}

std::string format_one_with(std::string_view from, std::string_view to) {
    std::string text(format_one);
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

}  // namespace

TEST_CASE("a save of format 1 is read, and written back byte for byte") {
    const Match match = must_be_whole(read_nim(format_one));
    CHECK(match.view(Seat::first).game().position() == "8 fox ? hen");
    CHECK(match.config().players[Seat::first].name == "Ann \"棋\" Lee");
    CHECK(match.clocks()->left(Seat::first) == Milliseconds(585'000));
    CHECK(match.undone().back().action == "2");
    CHECK(must(read_nim(format_one)).link == std::vector<Fields>{{"chat", "two\nlines"}});
    // Only a link's lines need format 2.
    CHECK(rewritten(format_one) == format_one_with("save 1", "save 2"));
    const std::string local = format_one_with("with chat \"two\\nlines\"\n", "");
    CHECK(rewritten(local) == local);
}

TEST_CASE("a save reads the same after an editor or a mail program has had it") {
    const std::string clean(format_one);
    std::string utf16 = "\xff\xfe";
    for (const char32_t character : to_code_points(clean))
        utf16 += {static_cast<char>(character), static_cast<char>(character >> 8)};
    for (const std::string& bytes :
         {"\xef\xbb\xbf" + clean, utf16, format_one_with("\n", "\r\n"), format_one_with("\n", "\r"),
          format_one_with("\n", "  \n\n\t"), format_one_with("play first", "PLAY First"),
          "Here is our game:\n" + clean + "Sent from my phone\n", format_one_with("time ", "# soon\ntime "),
          clean.substr(0, clean.size() - 1)}) {
        CAPTURE(bytes);
        CHECK(looks_like_save(bytes));
        CHECK(rewritten(bytes) == rewritten(format_one));
    }
}

TEST_CASE("a damaged or newer save is refused with the place and the reason") {
    const auto [from, to, why] = GENERATE(table<const char*, const char*, const char*>({
        {"save 1", "save 3", "format 3, from a newer qiguan"},
        {"save 1", "save", "names no format"},
        {"qiguan-save 1", "hello", "This is not a saved game."},
        {"game nim", "game chess", "line 2: There is no game \"chess\""},
        {"game nim\n", "", "No game has been named."},
        {"Lee\"", "Lee", "line 4: A quotation mark is not closed."},
        {"wise 7", "wise 11", "line 5: \"11\" does not belong there."},
        {"deal 7", "deal", "line 8: The line is cut short."},
        {"deal 7", "deal 7 8", "line 8: \"8\" does not belong there."},
        {"position 12", "position 0", "A pile needs a stone."},
        {"first 3", "first 4", "line 15: Cannot play move 1, \"4\""},
        {"first 3", "first 3 heard 2", "It should have come to \"3\""},
        {"play second 1 left 580000\n", "", "should hold 2 moves, but holds 1"},
        {"play second 1", "play third 1", "line 16: \"third\" does not belong there."},
        {"peeked", "poked", "line 20: \"poked\" does not belong there."},
    }));
    CHECK_THAT(refusal(read_nim(format_one_with(from, to))), Catch::Contains(why));
}

TEST_CASE("a save that is cut short anywhere is refused") {
    for (std::size_t size = 0; size + 1 < format_one.size(); ++size) {
        CAPTURE(size);
        REQUIRE_FALSE(read_nim(format_one.substr(0, size)));
    }
}

TEST_CASE("a save with a wrong byte is refused, or read as a match that saves again") {
    Random random(1);
    for (int round = 0; round < 1500; ++round) {
        std::string bytes(format_one);
        bytes[random.below(bytes.size())] =
            round % 2 == 0 ? random.pick(format_one) : static_cast<char>(random.next());
        CAPTURE(bytes);
        const auto match = read_nim(bytes);
        if (match)
            REQUIRE(must(read_nim(rewritten(bytes))).match->move_count() == 2);
        else
            REQUIRE_FALSE(match.error().empty());
    }
}

TEST_CASE("a name cannot add lines to a save, or bring control characters back from it") {
    const Match match = nim_match({.players = {{.name = "A\nend\n\x1b[2J\\"}, {}}}, "1");
    CHECK(must(read_nim(write_save(match))).match->config().players[Seat::first].name == "A end  [2J\\");
}

TEST_CASE("the save of one seat's side holds no deal, and only what that seat heard") {
    SeatView match = must(SeatView::start(nim(), secret_config(123456789), Seat::second));
    must(match.replay({Seat::first, false, "", "word ?"}));
    const std::string text = write_save(match);
    CHECK_THAT(text, Catch::Contains("seat second\n") &&
                         Catch::Contains("play first \"\" heard \"word ?\"\n") && !Catch::Contains("deal"));
    CHECK(rewritten(text) == text);
}

TEST_CASE("the start of a long save is enough for its summary") {
    Match match = nim_match({.setup = {.position = "5000"}});
    for (int move = 0; move < 1001; ++move) must(match.play_typed(match.status().turn, "1"));
    const SaveSummary summary =
        must(read_save_summary({&nim()}, write_save(match).substr(0, save_summary_bytes)));
    CHECK(summary.moves == 1001);
    CHECK(summary.seat == Seat::second);
    CHECK_FALSE(summary.over);
}

}  // namespace qiguan::testing
