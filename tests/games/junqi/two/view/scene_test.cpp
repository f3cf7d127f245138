#include <algorithm>
#include <string>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/notation.h"
#include "tests/games/junqi/two/game_copies.h"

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
    CHECK(aiming.at_cursor.english() == "Digs up the mine.");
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

TEST_CASE("a dark game tells what an enemy piece has done, and names one's own losses") {
    const GameCopies copies("dark", "1l3/4h/5/5/5/c3e/E3E/5/5/5/4H/1L3 r");
    const auto history_at = [&](const char* point) {
        const Point cursor = point_of(read_square(point).value());
        return copies.view(Seat::first).scene({.seat = Seat::first, .cursor = cursor}).help.at(0).english();
    };
    const auto list_name = [&](Seat seat, const char* move) {
        const std::string event = must(copies.referee().judge(copies.turn(), move)).heard[seat];
        return must(copies.view(seat).clone()->apply(copies.turn(), event)).names.at(0).english();
    };
    CHECK(history_at("a7") == "a7 has never moved.");
    CHECK(list_name(Seat::first, "a6-a7") == "a6xa7 -Col5");
    CHECK(list_name(Seat::second, "a6-a7") == "a6xa7, lost");
    CHECK(list_name(Seat::second, "e6-e7") == "e6xe7 =Col5");
    copies.play("a6-a7 e11-d11");
    CHECK(history_at("a7") == "a7 has never moved, and took your Colonel.");
    CHECK(history_at("d11") == "d11 has moved, but never fought.");
}

TEST_CASE("the editor composes the position that a scene shows") {
    const std::string position = "jlj1h/Ij1A1/2K2/5/4f/5/5/F4/5/2k2/1b1Ji/H1JLJ b";
    CHECK(kind().editor.compose(GameCopies("open", position).referee().scene({}), Seat::second) == position);
}

}  // namespace
}  // namespace qiguan::junqi
