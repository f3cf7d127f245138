// The pieces of a board in text, and the camps and headquarters that they stand in.
#pragma once

#include <string_view>
#include <vector>

#include "tui/painters/text/text_grid.h"

namespace qiguan::tui {

// Returns, by cell of the scene, the part of its row that a point's piece or site has written on. Brackets go
// on either side of that.
std::vector<Box> draw_text_pieces(Canvas& canvas, const TextGrid& grid, const Scene& scene,
                                  const BoardView& view);

// A stone or a disc, one cell wide. With colour both sides' are solid, because a hollow circle reads as black
// on a dark theme and as white on a light one.
std::string_view stone_glyph(Seat army, const DisplayOptions& display);
// For text on a stone.
Style on_stone(Seat army);

}  // namespace qiguan::tui
