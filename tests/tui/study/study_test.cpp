// The viewer, the review, the editor, the lists and the results, as a player uses them.
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/storage/player_stats.h"
#include "core/storage/record_file.h"
#include "core/storage/save_list.h"
#include "games/catalog.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/screens/home.h"
#include "tui/study/open_record.h"
#include "tui/study/review_screen.h"

namespace qiguan::tui {
namespace {

using testing::must;

struct Desk : Driver {
    Desk() : Driver({.size = {80, 24}}) { shell().open<HomeScreen>(); }

    void open_text(std::string_view bytes) { open_path(shell(), folder.write("game", bytes)); }
    void press_times(Key::Code code, int times) {
        for (; times > 0; --times) press(code);
    }
    // Ctrl-U clears what the popup suggests.
    void save_as(const std::string& name) { type("s\x15" + (folder / name) + "\n"); }
    Record read_back(const std::string& name) const {
        return must(must(open_record_file(catalog(), folder / name)).read_whole(0));
    }

    testing::TemporaryFolder folder;
};

constexpr std::string_view forked_game = "(;GM[1]SZ[9]PB[Ann];B[ee](;W[ce]C[Calm];B[gc])(;W[gg]C[Wild]))";

}  // namespace

TEST_CASE_METHOD(Desk, "the viewer follows variations, and shows their comments") {
    open_text(forked_game);
    press(Key::Code::right);
    CHECK(shows("2 G3"));
    type("2");
    CHECK((shows("Wild") && shows("variation, move 2")));
    type("b");
    press(Key::Code::right);
    CHECK((shows("Calm") && shows("move 2 of 3")));
    type(":0\n ");
    wait_for("The record ends here.");
    CHECK(shows("move 3 of 3"));
}

TEST_CASE_METHOD(Desk, "a long comment scrolls to its end") {
    std::string comment;
    for (int line = 1; line <= 30; ++line) comment += "line " + std::to_string(line) + ".\n";
    open_text("(;GM[1]SZ[9]C[" + comment + "];B[ee])");
    CHECK((shows("line 1.") && !shows("line 30.")));
    press_times(Key::Code::down, 40);
    CHECK((!shows("line 1.") && shows("line 30.")));
}

TEST_CASE_METHOD(Desk, "tried moves are saved as a variation, and are not lost without a question") {
    open_text(forked_game);
    type("\nk\nk\n\n");
    CHECK(shows("already a stone on E7"));
    press_times(Key::Code::escape, 2);
    CHECK(shows("not saved"));
    press(Key::Code::escape);

    save_as("game");
    CHECK(shows("Replace it?"));
    type("n");
    CHECK(testing::contents_of(folder / "game") == forked_game);
    save_as("mine.sgf");
    const Record saved = read_back("mine.sgf");
    CHECK(saved.tree.move_count() == 6);
    CHECK(saved.tree[saved.tree.children(MoveTree::root).back()].action == "E6");
    type("q");
    CHECK(shows("q i g u a n"));
}

TEST_CASE_METHOD(Desk, "playing on from a record starts a saved game that is no result") {
    open_text("f5d6c3d3c4f4");
    press_times(Key::Code::right, 3);
    type("o");
    CHECK(shows("after move 3, with White to move"));
    type("\n");
    CHECK(shows("Your move."));
    type(":resign\n");
    const Match saved = testing::must_be_whole(load_save(catalog(), list_saves(catalog()).front().path));
    CHECK(saved.move_count() == 3);
    CHECK(saved.lone_human() == Seat::second);
    CHECK(read_results(saved.kind()).empty());
}

TEST_CASE_METHOD(Desk, "a club's guest is offered no library, and plays on without a save or a result") {
    context().is_guest = true;
    open_text("f5d6c3d3c4f4");
    type("OO");
    CHECK_FALSE(shows("your library"));
    type("L");
    CHECK_FALSE(shows("Games with this position"));
    type("o\n:f5\n");
    wait_for("White played");
    type(":resign\n");
    CHECK(shows("You lose."));
    CHECK(list_saves(catalog()).empty());
    CHECK(read_results(*must(find_game(catalog(), "othello"))).empty());
}

TEST_CASE_METHOD(Desk, "analysis scores every legal move where the game marks them, and follows the place") {
    open_text("XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXO-XXXXXXO- X");
    type("a");
    wait_for("Analysis: exact");
    CHECK(shows("+64"));
    type("y");
    CHECK(shows("variation, move 1"));
    CHECK_FALSE(shows("+64 h7 h8"));
}

TEST_CASE_METHOD(Desk, "analysis shows at once what it had learnt of a position") {
    open_text(std::string(54, 'X') + "O-XXXXXXO- X");
    type("a");
    wait_for("Analysis: exact");
    type("y");
    wait_for("variation, move 1");
    // No event has run since the key, so no new search can have answered.
    shell().on_key(Key{Key::Code::left});
    CHECK(shows("Analysis: exact"));
}

TEST_CASE_METHOD(Desk,
                 "a finished game with secrets replays from either side, and an unfinished one not at all") {
    const std::string layouts = "layout giacedhfkbcgfieijkdhhljgj layout giacedhfkbcgfieijkdhhljgj ";
    play("junqi", {{{"mode", "dark"}}}, {false, true}, layouts + "a6-b5");
    type("q7v");
    CHECK(shows("once it is over"));
    type("\n:resign\nv");
    CHECK_FALSE(shows("??"));
    type("w");
    CHECK((shows("what Red could see") && shows("??")));
    type("w");
    CHECK((shows("what Blue could see") && shows("??")));
    type("w");
    CHECK_FALSE(shows("??"));
}

TEST_CASE_METHOD(Desk, "a review shows the blunder, saves its notes, and offers the position again") {
    const std::string path = folder.write(
        "game", "[Game \"Chinese Chess\"]\n[FEN \"3k5/9/r8/9/9/9/9/9/1R7/4K4 w\"]\n1. b1a1 a7a1 *\n");
    const RecordFile file = must(open_record_file(catalog(), path));
    open_review(shell(), *file.kind, file.read(0), std::nullopt, Seat::first,
                {.move_time = Milliseconds(30)});
    wait_for("Move 1, b1a1, is a blunder.");
    CHECK(shows("b1a1 ??"));
    save_as("noted.pgn");
    CHECK(read_back("noted.pgn").tree.children(MoveTree::root).size() == 2);
    type("o\n");
    const Match again = must(Match::start(*file.kind, {.setup = must(file.read(0)).setup}));
    type(":b1d1\n");
    CHECK(testing::must_be_whole(load_save(catalog(), list_saves(catalog()).front().path)).config().setup ==
          again.config().setup);
}

TEST_CASE_METHOD(Desk, "a review can be cancelled") {
    play("othello", {}, {}, "f5d6c3d3c4f4");
    type(":resign\nr");
    CHECK(shows("Reviewing:"));
    press(Key::Code::escape);
    CHECK(shows("resigned"));
}

TEST_CASE_METHOD(Desk, "the editor says why a position is illegal, and plays from a legal one") {
    type("s4c");
    type("o");
    CHECK((shows("set up a position") && !shows("is legal")));
    type(":3k5/9/9/9/9/9/9/9/9/4K4 w\n]]]]\nt");
    CHECK(shows("Black to move. The position is legal."));
    type("o\n:d9d8\n");
    const Match saved = testing::must_be_whole(load_save(catalog(), list_saves(catalog()).front().path));
    CHECK_THAT(saved.config().setup.position, Catch::StartsWith("3k5/9/9/9/9/4R4/9/9/9/4K4 b"));
}

TEST_CASE("any game's position can be pasted, whatever its options") {
    for (const GameKind* kind : catalog()) {
        for (const OptionValue& value :
             kind->options.empty() ? std::vector<OptionValue>{{}} : kind->options[0].values) {
            const Options options =
                kind->options.empty() ? Options{} : Options{{kind->options[0].id, value.id}};
            const auto game = must(new_game(*kind, {options}));
            if (game->status().phase == Phase::setup) continue;
            CAPTURE(kind->id, value.id);
            Desk desk;
            desk.type("s9");
            for (const char letter : game->position()) desk.shell().on_key(Key::typed(letter));
            desk.type("\n");
            CHECK(desk.shows(kind->title.english() + "  set up"));
            CHECK(desk.shows("The position is"));
        }
    }
}

TEST_CASE_METHOD(Desk, "the picker walks through folders, and a collection is searched") {
    std::string games;
    for (int number = 1; number <= 3000; ++number)
        games += "(;GM[1]SZ[9]PB[" + std::string(number == 2500 ? "吴清源" : "Ann") + "]PW[Bo];B[ee])\n";
    folder.write("club/many.sgf", games);
    folder.write("club/letter.txt", "Dear Ann");
    type("s1" + folder.path() + "\n\nLET\n");
    CHECK(shows("cannot be opened"));
    type("\n");
    press(Key::Code::escape);
    press(Key::Code::down);
    type("\n");
    REQUIRE(shows("3000 games"));
    type("ｂｏ 清源");
    wait_for("1 of 1");
    CHECK(shows("2500  吴清源 - Bo"));
    type("\n");
    CHECK((shows("吴清源") && shows("the start")));
}

TEST_CASE_METHOD(Desk, "two losses are counted, and suggest an easier level") {
    const auto lose = [this] {
        type(":f5\n");
        wait_for("White played");
        type(":resign\n");
    };
    type("3\n");
    lose();
    CHECK_FALSE(shows("Try level"));
    click("Home menu");
    type("3\n");
    lose();
    CHECK(shows("Try level 2 next"));
    click("Home menu");
    type("3");
    CHECK(shows("Your results suggest level 2."));
    press(Key::Code::escape);
    type("s3");
    CHECK(shows("0-0-2"));
}

}  // namespace qiguan::tui
