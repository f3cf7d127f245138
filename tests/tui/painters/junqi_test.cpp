#include <algorithm>
#include <string>
#include <utility>

#include "tests/games/junqi/two/game_copies.h"
#include "tests/tui/painters/painting.h"

namespace qiguan::tui {
namespace {

Scene dark_junqi_opening() {
    const junqi::GameCopies copies("dark", "");
    copies.play("layout " + junqi::red_layout + " layout " + junqi::blue_layout + " c6-c7 e7-d8");
    copies.play(Seat::first, "guess d8 marshal");
    return copies.view(Seat::first).scene({});
}

const Overlay marshal_lifted{
    .cursor = Point{1, 5}, .picked = Point{2, 5}, .targets = {{1, 5}, {3, 5}, {2, 6}, {1, 4}}};

TEST_CASE("the Junqi board shows terrain and every mark without colour") {
    const PaintedBoard board = Painter(junqi_geometry)
                                   .paint(dark_junqi_opening(), {.display = {.colours = 0, .chinese = true},
                                                                 .overlay = marshal_lifted});
    CHECK(board.canvas.size() == Size{43, 23});
    CHECK(board.canvas.row(0) == " 12 [ ?? ]--/ ?? \\--[ ?? ]--/ ?? \\--[ ?? ]");
    CHECK(board.canvas.row(3) == "      ||  \\   |   /   |   \\   |   /   ||");
    CHECK(board.canvas.row(8) == "  8 [ ?? ]--( ** )--[ ?? ]-~(司? )~-[ ?? ]");
    CHECK(board.canvas.row(10) == "  7 [ ?? ]=>[ ?? ]<<[司令]>*[ ?? ]*==~++~");
    CHECK(board.canvas.row(11) == "      ||     山界     ||     山界     ||");
    CHECK(board.canvas.row(12) == "  6 [连长]==[工兵]====**====[师长]==[团长]");
    CHECK(board.canvas.row(22) == "  1 [排长]--/军旗\\--[地雷]--/连长\\--[地雷]");
}

TEST_CASE("the flipped Junqi board in ASCII has names, a hint and labels, and reverses the far army") {
    const junqi::GameCopies copies("flip", "*l4/5/5/5/5/a4/B4/5/5/5/5/1L3 r");
    const Overlay overlay{.hint = {{0, 6}}, .labels = {{{2, 7}, "+12"}}};
    const PaintedBoard board =
        Painter(junqi_geometry)
            .paint(copies.view(Seat::first).scene({}),
                   {.flipped = true, .display = {.colours = 0, .unicode = false}, .overlay = overlay});
    CHECK(board.canvas.row(8).find("+12") != std::string::npos);
    CHECK(board.canvas.row(10).ends_with("{[Gen8]}"));
    CHECK(board.canvas.row(1).starts_with("      |e"));
    CHECK(board.canvas.row(22).ends_with("[ ## ]"));
    CHECK(glyph_at(board, 6 * 5).style.reverse);
    CHECK_FALSE(glyph_at(board, 5 * 5).style.reverse);
    CHECK(std::ranges::none_of(board.canvas.text(), [](unsigned char byte) { return byte > '~'; }));
}

TEST_CASE("the Junqi board grows with the room, and its centres stay on the pieces") {
    const Scene scene = dark_junqi_opening();
    const DisplayOptions display{.colours = GENERATE(0, 256), .hanzi = false};
    int last_area = 0;
    for (const Size room :
         {Size{46, 23}, Size{60, 23}, Size{60, 30}, Size{80, 40}, Size{80, 50}, Size{120, 54}}) {
        const PaintedBoard board =
            Painter(junqi_geometry)
                .paint(scene, {.room = room, .display = display, .overlay = marshal_lifted});
        const Size size = board.canvas.size();
        CHECK(room.holds(size));
        CHECK(size.width * size.height > std::exchange(last_area, size.width * size.height));
        CHECK(board.canvas.overflows().empty());
        CHECK(glyph_at(board, 11 * 5 + 1).base == U'l');
        for (const Message& line : board.legend) CHECK(width_of(line.english()) <= 32);
    }
}

}  // namespace
}  // namespace qiguan::tui
