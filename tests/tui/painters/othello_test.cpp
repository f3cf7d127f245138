#include "games/othello/othello.h"

#include <algorithm>
#include <string>

#include "tests/support/testing.h"
#include "tests/tui/painters/painting.h"

namespace qiguan::tui {
namespace {

// Black has the cursor on c6, after f5 d6 c3 d3 c4 f4 c5 b3 c2 e6.
PaintedBoard othello_board(BoardView view) {
    const auto game = testing::must(new_game(othello::kind(), {}));
    for (const std::string& move : othello::kind().split_moves("f5d6c3d3c4f4c5b3c2e6"))
        testing::must(referee_play(*game, game->status().turn, move));
    view.overlay.cursor = Point{2, 5};
    for (const Choice& choice : game->choices(Seat::first))
        view.overlay.targets.push_back(choice.picks.front());
    return Painter(othello_geometry)
        .paint(game->scene(
                   {.seat = Seat::first, .cursor = view.overlay.cursor, .preferences = {{"preview", "on"}}}),
               view);
}

TEST_CASE("Every Othello mark survives without colour") {
    const Canvas canvas = othello_board({.display = bare_ascii}).canvas;
    CHECK(canvas.row(0) == "     a   b   c   d   e   f   g   h");
    CHECK(canvas.row(1) == "   +---+---+---+---+---+---+---+---+");
    CHECK(canvas.row(8) == " 4 | * | * |.O.| X | X | O | * |   | 4");
    CHECK(canvas.row(10) == " 5 |   | * | X |~O~| X | X |   |   | 5");
    CHECK(canvas.row(12) == " 6 |   |   |[*]| O |(O)|   |   |   | 6");
}

TEST_CASE("Othello's scores and hints fit their squares, also when it is flipped") {
    BoardView view{.flipped = true, .display = bare_ascii};
    view.overlay.labels = {{{2, 5}, "-12"}, {{1, 4}, "+4"}};
    view.overlay.hint = {{6, 3}};
    const Canvas canvas = othello_board(view).canvas;
    CHECK(canvas.row(0) == "     h   g   f   e   d   c   b   a");
    CHECK(canvas.row(6) == " 6 |   |   |   |(O)| O [-12]   |   | 6");
    CHECK(canvas.row(8) == " 5 |   |   | X | X |~O~| X | +4|   | 5");
    CHECK(canvas.row(10) == " 4 |   |{*}| O | X | X |.O.| * | * | 4");
}

TEST_CASE("The Othello board grows with its room, and the mouse finds its squares") {
    int last_width = 0;
    for (const Size room : {Size{44, 21}, Size{70, 27}, Size{90, 36}, Size{110, 52}}) {
        for (const DisplayOptions& display :
             {DisplayOptions{}, DisplayOptions{.colours = 8, .round_stones = false}, bare_ascii}) {
            const PaintedBoard board = othello_board({.room = room, .display = display});
            CHECK(room.holds(board.canvas.size()));
            CHECK(board.canvas.size().width > last_width);
            CHECK(glyph_at(board, 5 * 8 + 2).base == U'*');
            CHECK(glyph_at(board, 3 * 8 + 2) != glyph_at(board, 3 * 8 + 3));
            if (!display.round_stones) CHECK(std::ranges::all_of(board.canvas.text(), isascii));
        }
        last_width = othello_board({.room = room}).canvas.size().width;
    }
}

}  // namespace
}  // namespace qiguan::tui
