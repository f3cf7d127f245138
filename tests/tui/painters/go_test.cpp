#include "games/go/go.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "tests/support/testing.h"
#include "tests/tui/painters/painting.h"

namespace qiguan::tui {
namespace {

Scene go_scene(const Setup& setup, std::string_view actions = {}) {
    const auto game = testing::must(new_game(go::kind(), setup));
    for (const std::string_view action : split(actions, ','))
        if (!action.empty()) testing::must(referee_play(*game, next_to_act(game->status()), action));
    return game->scene({.preferences = {{"atari-warnings", "on"}}});
}

TEST_CASE("go painter: every mark survives without colour") {
    const Scene scene = go_scene({{{"size", "5"}}}, "A1,B1,C4,D4");
    const BoardView view{.room = {20, 8},
                         .display = bare_ascii,
                         .overlay = {.cursor = Point{4, 1}, .hint = {{1, 2}}, .labels = {{{3, 3}, "+12"}}}};
    const std::vector<std::string> expected{
        "    A B C D E",    //
        "  5 . . . . . 5",  //
        "  4 . . X(O[.]4",  //
        "  3 .{.}+ . . 3",  //
        "  2 . . .+12. 2",  //
        "  1!X!O . . . 1",  //
        "    A B C D E",
    };
    CHECK(rows_of(Painter(go_geometry).paint(scene, view)) == expected);
}

TEST_CASE("go painter: dead stones and territory") {
    const Scene scene = go_scene({{}, "2XO1/O1XO1/2XO1/2XO1/2XO1 b"}, "pass,pass,propose A4");
    const PaintedBoard plain = Painter(go_geometry).paint(scene, {.room = {20, 8}, .display = bare_ascii});
    CHECK(plain.canvas.row(2) == "  4 o b X O w 4");
    CHECK(plain.legend.front().english() == "x o  dead stones");
    const PaintedBoard coloured = Painter(go_geometry).paint(scene, {});
    CHECK(glyph_at(coloured, 0).style.background == Background::black_area);
    CHECK(glyph_at(coloured, 4).style.background == Background::white_area);
}

TEST_CASE("go painter: every size fits, grows with the room, and is ASCII when it must be") {
    for (int size = 5; size <= 19; ++size) {
        CAPTURE(size);
        const Scene scene = go_scene({{{"size", std::to_string(size)}}}, "A1,B2");
        const PaintedBoard small = Painter(go_geometry).paint(scene, {.room = {0, 0}});
        CHECK(Size{44, 21}.holds(small.canvas.size()));
        for (const Size room : {Size{46, 21}, Size{120, 53}}) {
            const PaintedBoard board =
                Painter(go_geometry).paint(scene, {.room = room, .display = bare_ascii});
            CHECK(room.holds(board.canvas.size()));
            CHECK(std::ranges::all_of(board.canvas.text(), [](char byte) { return (byte & 0x80) == 0; }));
            CHECK(glyph_at(board, scene.index({0, size - 1})).base == U'X');
            CHECK(glyph_at(board, scene.index({1, size - 2})).base == U'O');
        }
        CHECK(Painter(go_geometry).paint(scene, {.room = {120, 53}}).canvas.size().height >
              small.canvas.size().height);
    }
}

TEST_CASE("go painter: flipped, the coordinates turn with the stones") {
    const PaintedBoard board = Painter(go_geometry)
                                   .paint(go_scene({{{"size", "5"}}}, "A1,pass"),
                                          {.room = {20, 8}, .flipped = true, .display = bare_ascii});
    CHECK(board.canvas.row(0) == "    E D C B A");
    CHECK(board.canvas.row(1) == "  1 . . . . X 1");
}

}  // namespace
}  // namespace qiguan::tui
