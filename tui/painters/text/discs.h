// Round pieces that are larger than a character.
#pragma once

#include <vector>

#include "tui/painters/board_geometry.h"
#include "tui/terminal/canvas.h"

namespace qiguan::tui {

struct TextDisc {
    Place centre;  // in cells
    Background colour;
};

// Discs that fill a box of that many cells, and whose centres all lie alike in their cells. With blocks their
// edges go through cells, and two discs may share one; without, each cell is in or out.
void draw_discs(Canvas& canvas, const std::vector<TextDisc>& discs, Place size, bool with_blocks);

}  // namespace qiguan::tui
