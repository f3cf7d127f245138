// The characters of the two text looks. Many Chinese terminals draw box characters two cells wide, so nothing
// that a board says depends on them.
#pragma once

#include <array>
#include <string_view>

#include "tui/painters/board_geometry.h"

namespace qiguan::tui {

// The lines that leave a cell: up, right, down and left.
using Arms = std::array<Stroke, 4>;

struct GlyphSet {
    char32_t (*junction)(Arms arms);
    char32_t rising;
    char32_t falling;
    char32_t star;
    std::u32string_view starts;   // on the left edge, inside, and on the right edge
    std::u32string_view outline;  // the corners clockwise from the top left, then level and upright
    std::u32string_view heads;    // of arrows, row by row of a 3 by 3 compass
    char32_t target;
    char32_t trail;   // the way that a piece took
    bool has_blocks;  // with which pieces can have round edges
};

const GlyphSet& glyph_set(Look look);

}  // namespace qiguan::tui
