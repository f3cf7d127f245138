#include "tui/play/screen.h"

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/session/local_session.h"
#include "core/storage/save_list.h"
#include "games/catalog.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/screens/home.h"

namespace qiguan::tui {
namespace {

constexpr PerSeat<bool> computer_second{false, true};

Match newest_save() {
    const auto saves = list_saves(catalog());
    REQUIRE(!saves.empty());
    return testing::must_be_whole(load_save(catalog(), saves.front().path));
}

// Two people at dark Junqi, after both layouts.
Match dark_game(std::optional<TimeControl> clock = {}) {
    Match match = testing::must(Match::start(*testing::must(find_game(catalog(), "junqi")),
                                             {.setup = {{{"mode", "dark"}}}, .clock = clock}));
    testing::must(play_moves(match, "layout abcchddheekhfkgjjjggiiilf layout abcchddheekhfkgjjjggiiilf"));
    return match;
}

}  // namespace

TEST_CASE("the computer's reply is named and saved, and undo returns to the player's turn") {
    Driver driver;
    driver.play("xiangqi", {}, computer_second);
    driver.type(":炮二平五\n");
    driver.wait_for("Your move.");
    CHECK(driver.shows("Black played " + newest_save().log().at(1).entry().action));
    driver.type("u");
    CHECK(newest_save().move_count() == 0);
    driver.type("U");
    CHECK(newest_save().move_count() == 2);
}

TEST_CASE("a wrong target says why, and the piece stays in hand") {
    Driver driver;
    driver.play("xiangqi");
    driver.type("hhhjjj\nllk\n");
    CHECK(driver.shows("leg is blocked"));
    CHECK(driver.shows("<馬>"));
    driver.type("hk5");
    CHECK(newest_save().log().at(0).entry().action == "b0c2");
}

TEST_CASE("a move typed before the screen has settled is still told why it is refused") {
    Driver driver;
    Match match = testing::must(Match::start(*testing::must(find_game(catalog(), "xiangqi")), {}));
    driver.shell().open<PlayScreen>(
        std::make_unique<LocalSession>(driver.context().loop, std::move(match), SaveFile()));
    for (const char character : std::string_view(":b0d1")) driver.shell().on_key(Key::typed(character));
    driver.press(Key::Code::enter);
    CHECK(driver.shows("leg is blocked"));
}

TEST_CASE("an input method's full-width colon opens the prompt, with the caret after the text") {
    Driver driver;
    driver.play("othello");
    driver.type("：ｆ５");
    REQUIRE(driver.shell().caret());
    CHECK(driver.shell().caret()->x == 1 + width_of(": ｆ５"));
    driver.type("\n");
    CHECK(newest_save().move_count() == 1);
    CHECK(!driver.shell().caret());
}

TEST_CASE("two people agree a draw, and the rematch keeps the first game's save") {
    Driver driver;
    driver.play("othello", {}, {}, "f5");
    driver.type(":draw\n");
    CHECK(driver.shows("White offers a draw."));
    driver.type("y");
    CHECK(driver.shows("It is a draw."));
    driver.click("Rematch");
    driver.type(":d3\n:resign\n");
    CHECK(driver.shows("Series: Black 1.5, White 0.5"));
    CHECK(list_saves(catalog()).size() == 2);
}

TEST_CASE("the computer declines a draw at the start") {
    Driver driver;
    driver.play("xiangqi", {}, computer_second);
    driver.type(":draw\n");
    driver.wait_for("Black declines the draw.");
    CHECK(!driver.shows("Rematch"));
}

TEST_CASE("a hint is named, marked and legal") {
    Driver driver;
    driver.play("othello");
    driver.type("i");
    driver.wait_for("Hint: ");
    driver.type("ii");
    const std::string screen = driver.screen();
    driver.type(":" + screen.substr(screen.find("Hint: ") + 6, 2) + "\n");
    CHECK(newest_save().move_count() == 1);
}

TEST_CASE("a curtain hides each army from the other player at one keyboard") {
    Driver driver;
    driver.play("junqi", {{{"mode", "dark"}}});
    CHECK(driver.shows("Pass the keyboard to Red."));
    CHECK(!driver.shows("Flag"));
    driver.type("\nsr");
    CHECK(driver.shows("pass the keyboard"));
    driver.type("\n");
    CHECK(driver.shows("Pass the keyboard to Blue."));
    CHECK(!driver.shows("Flag"));
    driver.type("\n");
    const std::string screen = driver.screen();
    CHECK(screen.find("/Flag\\") != std::string::npos);
    CHECK(screen.find("/Flag\\") == screen.rfind("/Flag\\"));
}

TEST_CASE("no clock runs from a move until the next player has lifted the curtain") {
    Driver driver;
    auto session = std::make_unique<LocalSession>(driver.context().loop,
                                                  dark_game(TimeControl{std::chrono::hours(1)}), SaveFile());
    const SeatView& match = session->view();
    driver.shell().open<PlayScreen>(std::move(session));
    driver.type("\n:a6-b5\n");
    CHECK_FALSE(match.clocks()->running());
    driver.type("\n");
    CHECK_FALSE(match.clocks()->running());
    driver.type("\n");
    CHECK(match.clocks()->running() == Seat::second);

    driver.type(":resign\n");
    driver.click("Rematch");
    CHECK(driver.shows("Pass the keyboard to Red."));
}

TEST_CASE("an undo leaves each guess on its piece, even on the one that had moved") {
    Match match = dark_game();
    testing::must(play_moves(match, "a6-b5 e7-d8"));
    for (const char* guess : {"guess d8 bomb", "guess a12 mine"})
        testing::must(match.play_typed(Seat::first, guess));
    const auto guessed = [&match] {
        std::vector<std::string> points;
        for (const Cell& cell : match.view(Seat::first).game().scene({Seat::first}).cells)
            if (cell.piece && cell.piece->guessed) points.push_back(cell.name);
        return join(points, " ");
    };
    match.take_back(*match.undo_point(Seat::first));
    CHECK(guessed() == "a12 e7");
    testing::must(match.redo(Seat::first));
    CHECK(guessed() == "a12 d8");
}

TEST_CASE("two people's board is upright again once an open game is set up") {
    Driver driver;
    driver.play("junqi");
    driver.type("\nr\n\nr");
    const std::string screen = driver.screen();
    CHECK(screen.find("12 ") < screen.find("11 "));
}

TEST_CASE("a layout that was kept is listed, and can be played by its name") {
    Driver driver;
    driver.play("junqi", {{{"mode", "dark"}}}, computer_second);
    driver.type("so\n");
    driver.type("我的 wall\n");
    CHECK(driver.shows("我的 wall"));
    driver.press(Key::Code::escape);
    driver.type("s:layout 我的 wall\n");
    driver.wait_for("Your move.");
    CHECK(newest_save().status().phase == Phase::play);
}

TEST_CASE("after two passes the dead stones are proposed, and both players accept") {
    Driver driver;
    driver.play("go", {{{"size", "5"}}}, {}, "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5");
    driver.type("pp");
    driver.wait_for("check the count");
    driver.type("aa");
    CHECK(newest_save().over());
    CHECK(driver.shows("Rematch"));
}

TEST_CASE("Continue resumes the last game, and the list deletes it only when told twice") {
    Driver driver;
    driver.shell().open<HomeScreen>();
    driver.play("othello", {}, {}, "f5 d6");
    driver.type("q");
    CHECK(driver.shows("Othello, for two players, move"));
    driver.type("\n");
    CHECK(driver.shows("White played d6."));
    driver.type("q7d\n");
    CHECK(list_saves(catalog()).size() == 1);
    driver.type("dy");
    CHECK(list_saves(catalog()).empty());
}

TEST_CASE("too large a handicap gets a warning and the form again") {
    Driver driver;
    testing::must(driver.shell().change_setting("new.go.size", "6"));
    testing::must(driver.shell().change_setting("new.go.handicap", "9"));
    driver.shell().open<HomeScreen>();
    driver.type("2\n");
    CHECK(driver.shows("This game cannot start"));
    driver.type("\n");
    CHECK(driver.shows("Start the game"));
}

TEST_CASE("a small window says what it needs, takes no keys, and recovers") {
    Driver driver;
    driver.play("go");
    const std::string before = driver.screen();
    driver.resize({79, 10});
    CHECK(driver.shows("Please enlarge it to 80x23."));
    driver.resize({1, 1});
    driver.type("\nq");
    driver.resize(smallest_window);
    CHECK(driver.screen() == before);
}

TEST_CASE("random keys and clicks at the board leave a save that opens") {
    constexpr std::string_view letters = "hjkl12346789555nnnnn   uUfgprsam";
    Random random(11);
    for (const GameKind* kind : catalog()) {
        Driver driver({.language = random.below(2) == 0 ? "en" : "zh"});
        driver.shell().open<HomeScreen>();
        driver.play(kind->id);
        for (int count = 0; count < 400 && !driver.shell().finished(); ++count)
            driver.press(count % 5 == 0 ? Key{Key::Code::click, 0, {random.below(40), random.below(23)}}
                                        : Key::typed(random.pick(letters)));
        CHECK(&newest_save().kind() == kind);
    }
}

}  // namespace qiguan::tui
