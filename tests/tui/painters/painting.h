// What the painters' tests share.
#pragma once

#include <string>
#include <vector>

#include "tui/painters/painter.h"

namespace qiguan::tui {

inline constexpr DisplayOptions bare_ascii{
    .colours = 0, .unicode = false, .hanzi = false, .round_stones = false};
inline constexpr DisplayOptions in_box_lines{.look = Look::lines, .has_lines = true};
inline constexpr DisplayOptions in_pictures{
    .look = Look::pictures, .has_lines = true, .insists_on_pictures = true, .cell = {10, 20}};

inline Spot spot_at(const PaintedBoard& board, int index) {
    const Place centre = board.centres.at(index).value();
    return {static_cast<int>(centre.x), static_cast<int>(centre.y)};
}

// What is drawn at a cell of the scene.
inline Canvas::Glyph glyph_at(const PaintedBoard& board, int index) {
    return board.canvas.at(spot_at(board, index));
}

inline std::vector<std::string> rows_of(const PaintedBoard& board) {
    std::vector<std::string> rows;
    for (int y = 0; y < board.canvas.size().height; ++y) rows.push_back(board.canvas.row(y));
    return rows;
}

}  // namespace qiguan::tui
