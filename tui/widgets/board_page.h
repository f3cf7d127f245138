// The layout of every screen with a board: the board, a panel beside it, and as much of the frame as fits.
#pragma once

#include <vector>

#include "tui/widgets/board.h"
#include "tui/widgets/frame.h"

namespace qiguan::tui {

struct BoardPage {
    Box panel;   // the part of the side column that the caller fills
    Box side;    // the whole side column, for a popup that should not hide the board
    Box status;  // the line, or the lines in the panel
    std::vector<Message> legend;
};

// Beside a tall board the keys, the title and then the status move into the panel.
BoardPage draw_board_page(Canvas& canvas, Board& board, const Scene& scene, Overlay overlay,
                          const DisplayOptions& display, const Frame& frame);

}  // namespace qiguan::tui
