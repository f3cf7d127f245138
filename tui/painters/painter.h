// A painter turns a Scene into a picture of the board. It knows the board's shape and none of the rules.
//
// Every mark survives without colour: [ ] cursor, ( ) last move, < > picked up, * legal target. Lines are
// ASCII, because many Chinese terminals draw box characters two cells wide.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/game/scene.h"
#include "tui/terminal/canvas.h"

namespace qiguan::tui {

// What the screen adds to a scene.
struct Overlay {
    std::optional<Point> cursor;
    std::optional<Point> picked;
    std::vector<Point> targets;
    std::vector<Point> hint;
    std::vector<std::pair<Point, std::string>> labels;  // scores, ranks or marks, of up to three cells
};

struct BoardView {
    Size room{46, 21};     // the largest picture that fits is painted, or else the smallest there is
    bool flipped = false;  // the second seat's end is at the bottom
    DisplayOptions display;
    Overlay overlay;
};

struct Picture {
    Canvas canvas;
    std::vector<Spot> centres;    // of each cell of the scene, for the mouse
    std::vector<Message> legend;  // what the symbols mean, in lines of up to 32 cells, most needed first
};

// At its smallest a picture is at most 44 cells wide and 23 high, and 21 high where the board allows.
using Painter = Picture (*)(const Scene& scene, const BoardView& view);

Picture paint_xiangqi(const Scene& scene, const BoardView& view);
Picture paint_go(const Scene& scene, const BoardView& view);
Picture paint_othello(const Scene& scene, const BoardView& view);
Picture paint_junqi(const Scene& scene, const BoardView& view);

}  // namespace qiguan::tui
