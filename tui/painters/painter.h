// A painter draws a game's scenes, in whichever look the display has. It knows the board's geometry and none
// of the rules.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "tui/painters/board_geometry.h"
#include "tui/painters/overlay.h"
#include "tui/terminal/canvas.h"

namespace qiguan::tui {

// The edges of a scene, in the order in which four seats play. Only a square board can be seen from a side.
enum class Edge : std::uint8_t { bottom, right, top, left };

struct BoardView {
    Size room{46, 21};     // the largest board that fits is painted, or else the smallest there is
    bool flipped = false;  // turned half way round
    DisplayOptions display;
    Overlay overlay;
    bool sideways = false;  // before any flip, turned so that the right edge is at the bottom

    // Puts that edge at the bottom.
    void face(Edge edge) {
        flipped = edge == Edge::top || edge == Edge::left;
        sideways = edge == Edge::right || edge == Edge::left;
    }

    bool operator==(const BoardView&) const = default;
};

// At its smallest it is at most 43 cells wide and 23 high, and 21 high where the board allows.
struct PaintedBoard {
    Canvas canvas;
    std::vector<std::optional<Place>> centres;  // of each point of the scene, in cells, for the mouse
    std::vector<Message> legend;  // what the symbols mean, in lines of up to 32 cells, most needed first
};

enum class DiagramFormat : std::uint8_t { png, svg };

struct Diagram {
    std::string bytes;
    Message remark;  // on what it lacks for want of a font
};

class Painter {
public:
    using Geometry = BoardGeometry (*)(const Scene& scene, const DisplayOptions& display);

    Painter(Geometry geometry);

    PaintedBoard paint(const Scene& scene, BoardView view) const;
    // The picture as a file.
    Result<Diagram> diagram(const Scene& scene, BoardView view, DiagramFormat format) const;

private:
    struct LastPicture;

    PaintedBoard paint_picture(const Scene& scene, const BoardView& view) const;

    Geometry geometry_;
    std::shared_ptr<LastPicture>
        last_;  // screens are drawn afresh after every event, and few change the board
};

// What pictures lack on this machine, and how to mend it. Empty if nothing.
Message missing_font();

}  // namespace qiguan::tui
