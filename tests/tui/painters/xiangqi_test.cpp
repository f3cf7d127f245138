#include <algorithm>

#include "tests/games/xiangqi/playing.h"
#include "tests/tui/painters/painting.h"

namespace qiguan::tui {
namespace {

Scene xiangqi_opening() {
    return xiangqi::game_at("", "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5")->scene({});
}

const Overlay chariot_lifted{
    .cursor = Point{7, 3}, .picked = Point{7, 9}, .targets = {{7, 2}, {7, 3}, {7, 4}, {8, 9}}};

TEST_CASE("the Xiangqi board shows every mark without colour") {
    const PaintedBoard board = Painter(xiangqi_geometry)
                                   .paint(xiangqi_opening(), {.display = {.colours = 0, .chinese = true},
                                                              .overlay = chariot_lifted});
    CHECK(board.canvas.row(0) == "    １  ２  ３  ４  ５  ６  ７  ８  ９");
    CHECK(board.canvas.row(2) == "    |   |   |   | \\ | / |   |   |   |");
    CHECK(board.canvas.row(5) == "    +---砲--+---+---+---+---馬-*砲*-+");
    CHECK(board.canvas.row(7) == "    卒--+---卒--+---卒--+--(:)-[*]--卒");
    CHECK(board.canvas.row(9) == "    +---+---+---+---+---+--(卒)-*---+");
    CHECK(board.canvas.row(10) == "    |     楚  河          汉  界    |");
    CHECK(board.canvas.row(19) == "    俥--傌--相--仕--帥--仕--相-<俥>-*");
    CHECK(board.canvas.row(20) == "    九  八  七  六  五  四  三  二  一");
    CHECK(board.legend.empty());
}

TEST_CASE("in English the Xiangqi legend says which Hanzi is which") {
    const PaintedBoard board = Painter(xiangqi_geometry).paint(xiangqi_opening(), {});
    REQUIRE(board.legend.size() == 4);
    CHECK(board.legend[0].english() == "車 chariot     炮 cannon");
}

TEST_CASE("the flipped Xiangqi board in ASCII has letters, a hint and labels") {
    const Overlay overlay{.hint = {{1, 9}, {2, 7}}, .labels = {{{4, 5}, "+12"}, {{0, 9}, "2"}}};
    const PaintedBoard board =
        Painter(xiangqi_geometry)
            .paint(xiangqi_opening(),
                   {.flipped = true, .display = {.colours = 0, .unicode = false}, .overlay = overlay});
    CHECK(board.canvas.row(0) == "    i   h   g   f   e   d   c   b   a");
    CHECK(board.canvas.row(1) == " 0  +---R---E---A---K---A---E--{H}--R");
    CHECK(board.canvas.row(2).ends_with("|2"));
    CHECK(board.canvas.row(9) == " 4  +---+---+---+--+12--+---+---+---+");
    CHECK(board.canvas.row(19) == " 9  +---r---e---a---k---a---e---h---r");
    CHECK(std::ranges::none_of(board.canvas.text(), [](unsigned char byte) { return byte > '~'; }));
}

TEST_CASE("the Xiangqi board grows with the room, and its centres stay on the pieces") {
    const Scene scene = xiangqi_opening();
    const DisplayOptions display{.colours = GENERATE(0, 256), .hanzi = GENERATE(true, false)};
    int last_height = 0;
    for (const Size room : {Size{44, 21}, Size{70, 32}, Size{90, 45}, Size{110, 53}}) {
        const PaintedBoard board =
            Painter(xiangqi_geometry)
                .paint(scene, {.room = room, .flipped = true, .display = display, .overlay = chariot_lifted});
        CHECK(room.holds(board.canvas.size()));
        CHECK(board.canvas.size().height > last_height);
        last_height = board.canvas.size().height;
        CHECK(glyph_at(board, scene.index({4, 9})).base == (display.hanzi ? U'帥' : U'K'));
        for (const Message& line : board.legend) CHECK(width_of(line.english()) <= 32);
    }
}

}  // namespace
}  // namespace qiguan::tui
