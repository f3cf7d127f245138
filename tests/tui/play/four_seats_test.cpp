// Four-player Junqi on the screen: any mix of people and computers, and the board from every seat.
#include <algorithm>
#include <string>

#include "tests/games/junqi/four/table.h"
#include "tests/tui/driver.h"
#include "tests/tui/painters/painting.h"
#include "tui/screens/new_game.h"
#include "tui/translation.h"
#include "tui/widgets/board.h"

namespace qiguan::tui {

namespace four = junqi::four;

TEST_CASE("the keyboard passes from person to person, and never to a computer's seat") {
    Driver driver;
    driver.play("junqi4", {.position = four::position_of(four::four_homes)}, {true, false, true, false});
    CHECK(driver.shows("Pass the keyboard to East."));
    driver.type("\n");
    driver.wait_for("East to move.");
    driver.type(":q11-p11\n");
    driver.wait_for("Press Enter, and pass the keyboard.");
    CHECK(driver.shows("3. North"));
    driver.type("\n");
    CHECK(driver.shows("Pass the keyboard to West."));
    driver.type("\nu");
    CHECK_FALSE(driver.shows("2. East"));
    driver.type("\n");
    CHECK(driver.shows("Pass the keyboard to East."));
}

TEST_CASE("a player who resigns is out, and may then concede for a computer ally") {
    Driver driver;
    driver.play("junqi4", {}, {false, true, true, true}, "ready ready ready ready");
    driver.type(":resign\n");
    CHECK(driver.shows("South resigned."));
    CHECK_FALSE(driver.shows("You lose."));
    driver.type(":resign\n");
    CHECK(driver.shows("You lose."));
}

TEST_CASE("the new-game form seats people and computers one by one") {
    Driver driver({.language = GENERATE("en", "zh")});
    testing::must(driver.shell().change_setting("new.junqi4.opponent", "mixed"));
    testing::must(driver.shell().change_setting("new.junqi4.first", "computer"));
    testing::must(driver.shell().change_setting("new.junqi4.fourth", "human"));
    open_new_game(driver.shell(), four::kind());
    driver.type("\n");
    CHECK(driver.shows(tr(msg("Pass the keyboard to {0}.", four::name_of(four::north)))));
}

TEST_CASE("from every seat the cross has that seat at the bottom, and the keys and the mouse follow") {
    const Seat seat = GENERATE(from_range(all_seats));
    const DisplayOptions display = GENERATE(bare_ascii, in_box_lines, in_pictures);
    const Scene scene = testing::must(new_game(four::kind(), {}, seat))->scene({});
    Board board(junqi4_geometry);
    board.face(edge_of(four::kind(), scene, seat));
    board.place_cursor(scene, {});
    REQUIRE(scene.at(board.cursor()).piece->army == seat);

    const PaintedBoard painted = board.paint(scene, {}, {43, 21}, display);
    CHECK(Size{43, 21}.holds(painted.canvas.size()));
    Canvas canvas({43, 21});
    board.show(canvas, {}, painted);
    const Point start = board.cursor();
    const Spot spot = spot_at(painted, scene.index(start));
    CHECK(spot.y > 12);
    // Up through the gaps of the centre to the ally's front, and then off the side of that arm.
    for (const char key : std::string("kkkkkllll")) board.on_key(Key::typed(key), scene);
    CHECK(scene.at(board.cursor()).piece->army == four::ally_of(seat));
    CHECK(spot_at(painted, scene.index(board.cursor())).x > spot.x);
    CHECK(board.on_key({Key::Code::click, 0, spot}, scene).chosen == start);
}

TEST_CASE("without colour, the smallest cross tells the four armies apart") {
    const Match match = four::match_of("allies", "Sc:g6 Nk:i7 Ne:f7 Wb:e7 Ed:l7");
    const PaintedBoard board =
        Painter(junqi4_geometry)
            .paint(match.view(four::south).game().scene({}), {.room = {43, 21}, .display = bare_ascii});
    CHECK(board.canvas.row(12) == " 7 w-#=====w=5==#=====NB====#==e=======#-+");
    CHECK(board.canvas.at({13, 12}).style.underline);
    CHECK_THAT(board.canvas.row(14), Catch::Contains("S7"));
}

}  // namespace qiguan::tui
