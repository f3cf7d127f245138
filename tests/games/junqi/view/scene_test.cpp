#include <algorithm>
#include <string>

#include "games/junqi/rules/names.h"
#include "games/junqi/rules/notation.h"
#include "tests/games/junqi/game_copies.h"

namespace qiguan::junqi {
namespace {

using testing::must;

std::string path_in(const Scene& scene) {
    std::string names;
    for (const Cell& cell : scene.cells)
        if (cell.path) names += cell.name + ' ';
    return names;
}

TEST_CASE("the scene shows the way of a railway move, and what it would do") {
    const GameCopies copies("open", "1l3/4h/5/5/j4/5/5/5/5/5/2I2/1L3 r");
    const ViewOptions view_options{
        .seat = Seat::first, .cursor = point_of(*read_square("a8")), .picked = point_of(*read_square("c2"))};
    const Scene aiming = copies.referee().scene(view_options);
    CHECK(path_in(aiming) == "a7 a6 a5 a4 a3 a2 b2 ");
    CHECK(aiming.at_cursor.english() == "Takes the Mine.");
    CHECK(std::ranges::count(aiming.cells, true, &Cell::liftable) == 1);
    copies.play("c2-a8");
    CHECK(path_in(copies.referee().scene({})) == path_in(aiming));
    CHECK(copies.referee().scene({}).sides[Seat::second].summary.english() == "2 left");
}

TEST_CASE("only the referee shows face-down pieces, and not to a player during the game") {
    const GameCopies copies(Setup{.options = {{"mode", "flip"}}, .deal = 5});
    const auto shown = [](const Scene& scene) {
        return std::ranges::count_if(scene.cells,
                                     [](const Cell& cell) { return cell.piece && cell.piece->army; });
    };
    CHECK(shown(copies.referee().scene({})) == 50);
    CHECK(shown(copies.referee().scene({.seat = Seat::first})) == 0);
    CHECK(shown(copies.view(Seat::first).scene({})) == 0);
}

TEST_CASE("the editor composes the position that a scene shows") {
    const std::string position = "jlj1h/Ij1A1/2K2/5/4f/5/5/F4/5/2k2/1b1Ji/H1JLJ b";
    CHECK(kind().editor.compose(GameCopies("open", position).referee().scene({}), Seat::second) == position);
}

TEST_CASE("every step of the lesson can be solved, and not by any move") {
    for (const LessonStep& step : kind().lesson()) {
        INFO(step.task.english());
        const GameCopies copies(step.setup);
        CHECK(copies.result() == "none");
        CHECK(copies.view(step.seat).choices(step.seat).size() > step.answers.size());
        for (const std::string& answer : step.answers)
            CHECK(must(copies.view(step.seat).parse(step.seat, answer)).text == answer);
    }
}

}  // namespace
}  // namespace qiguan::junqi
