// The coach's screens, as a player uses them.
#include <optional>
#include <string>
#include <vector>

#include "core/match/match_record.h"
#include "core/storage/record_file.h"
#include "core/study/exercise.h"
#include "games/catalog.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/coach/lesson.h"
#include "tui/coach/progress_screen.h"
#include "tui/study/advice.h"
#include "tui/study/review_screen.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

// An even position, in which c2c5 loses the cannon for nothing.
constexpr const char* loose_cannon = "1nbakabnr/9/1c5c1/p3p1p1p/r8/9/P3P1P1P/2C4C1/9/RNBAKABNR w";

Record record_in(const std::string& text) {
    return testing::must(testing::must(open_record_text(catalog(), text)).read(0));
}

}  // namespace

TEST_CASE("every lesson can be finished, and fits") {
    const Display display = GENERATE(Display{}, Display{.language = "zh"}, Display{.utf8 = false});
    for (const GameKind* kind : catalog()) {
        Driver driver(display);
        driver.shell().open<LessonScreen>(*kind);
        for (const LessonStep& step : kind->lesson()) {
            const Exercise exercise = testing::must(Exercise::begin(*kind, step));
            const Scene scene = exercise.view().scene({.seat = step.seat});
            driver.type("i");
            const std::vector<Point> picks =
                kind->has_allies() ? std::vector<Point>{}  // these keys would not lead across a cross
                                   : picks_of(exercise.view().choices(step.seat), step.answers.front());
            for (const Point pick : picks) {
                driver.type(std::string(scene.width, 'h') + std::string(scene.height, 'k'));
                driver.type(std::string(pick.x, 'l') + std::string(pick.y, 'j') + "\n");
            }
            if (picks.empty() || step.is_typed) {
                CHECK_FALSE(driver.shows(tr(msg("Well done"))));
                driver.type(":" + step.answers.front() + "\n");
            }
            REQUIRE_THAT(driver.screen(), Catch::Contains(tr(msg("Well done"))));
            driver.type("\n");
        }
        CHECK(driver.shell().finished());
    }
}

TEST_CASE("a hint comes in steps, and a threat on request") {
    Driver driver;
    driver.play("xiangqi", {.position = "3k5/9/9/9/r1C6/9/9/9/9/4K4 b"});
    driver.type("i");
    driver.wait_for("Hint: try to");
    CHECK_FALSE(driver.shows("a5c5"));
    driver.type("i");
    CHECK(driver.shows("Hint: move the chariot."));
    driver.type("i");
    CHECK(driver.shows("Hint: a5"));

    driver.play("xiangqi", {.position = "3aka3/9/9/9/4C4/9/9/7C1/9/3K5 b"});
    driver.type("x");
    driver.wait_for("Red threatens to mate at once");
}

TEST_CASE("in a teaching game the coach stops a blunder before the computer answers it") {
    Driver driver;
    driver.play("xiangqi", {.position = loose_cannon}, {false, true});
    driver.type(":teach\n:c2c5\n");
    driver.wait_for("c2c5 is a blunder.");
    CHECK_FALSE(driver.shows("a5c5"));
    driver.click("Show why");
    CHECK(driver.shows("Next: Red plays c2c5."));
    driver.press(Key::Code::right);
    CHECK(driver.shows("Next: Black plays a5c5."));
    driver.press(Key::Code::escape);
    SECTION("and takes it back") {
        driver.click("Take it back");
        CHECK_THAT(driver.screen(), Catch::Contains("Taken back.") && !Catch::Contains("Play on"));
    }
    SECTION("or lets it stand") {
        driver.click("Play on");
        driver.wait_for("Black played");
    }
}

TEST_CASE("a review says why, judges a second try, and remembers the motif") {
    const GameKind& xiangqi = *testing::must(find_game(catalog(), "xiangqi"));
    Driver driver;
    Record record =
        record_in("[Game \"Chinese Chess\"]\n[FEN \"" + std::string(loose_cannon) + "\"]\n1. c2c5 a5c5 *\n");
    record.own_seat = Seat::first;
    open_review(driver.shell(), xiangqi, record, std::nullopt, Seat::first, {.move_time = Milliseconds(10)});
    driver.wait_for("accuracy");
    driver.type("t");
    CHECK(driver.shows("Red played c2c5 here."));
    driver.type(":c2c5\n");
    CHECK((driver.shows("c2c5 is a blunder.") && driver.shows("Try another move.")));
    driver.type("iii");
    const std::string screen = driver.screen();
    driver.type(":" + screen.substr(screen.find("Hint: ") + 6, 4) + "\n");
    CHECK(driver.shows("Right:"));

    open_progress(driver.shell());
    CHECK(driver.shows("1  Hanging piece"));
}

TEST_CASE("a refutation in words does not say what a flip would turn up") {
    const GameKind& junqi = *testing::must(find_game(catalog(), "junqi"));
    Match match = testing::must(Match::start(junqi, {.setup = {.options = {{"mode", "flip"}}}}));
    testing::must(match.play_typed(Seat::first, "a4"));
    const Record record = testing::must(to_record(match));
    JudgedMove move{{Seat::first, {{"a5"}}, {{"a4"}}, 1}, record.tree.line_end(), 1};
    move.explanation.refutation = {"b11"};
    const Advice advice(junqi, record, move.node, 0);
    CHECK(advice.explanation(move).back().english() == "It may go on: b11.");
}

TEST_CASE("any game can be played as guess-the-move") {
    Driver driver;
    open_viewer(driver.shell(), *testing::must(find_game(catalog(), "othello")), record_in("f5d6c3d3c4"));
    driver.type("G:f5\n");
    CHECK((driver.shows("Yes, f5 was played.") && driver.shows("3 of 3 points")));
    driver.type("\n:c5\n");
    driver.wait_for("The game went on with c3.");
    driver.type("\ns");
    CHECK(driver.shows("of 6 points"));
}

}  // namespace qiguan::tui
