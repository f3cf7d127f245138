// Colours by their meaning. The theme decides what each looks like with 256, 8 or no colours.
#pragma once

#include <cstdint>

namespace qiguan::tui {

enum class Foreground : std::uint8_t {
    // On the user's own background.
    plain,
    faint,
    accent,
    good,
    bad,
    // On a board.
    line,   // the grid
    label,  // coordinates and the river
    railway,
    cursor,
    target,
    last_move,
    danger,
    red_army,
    black_army,
    black_stone,
    white_stone,
    on_tile,  // text on a red, blue or face-down tile
};

enum class Background : std::uint8_t {
    none,  // the user's own background
    bar,   // the title bar and the chosen row of a menu
    wood,
    felt,
    field,
    disc,  // a Xiangqi piece
    red_tile,
    blue_tile,
    face_down,
    black_stone,
    white_stone,
    black_area,
    white_area,
    cursor,
    picked,
    last_move,
    danger,
};

struct Style {
    Foreground foreground = Foreground::plain;
    Background background = Background::none;
    bool bold = false;
    bool reverse = false;
    bool underline = false;

    bool operator==(const Style&) const = default;
};

// What the terminal can show and the player wants to see.
struct DisplayOptions {
    int colours = 256;         // 256, 8 or 0
    bool unicode = true;       // else nothing but ASCII
    bool hanzi = true;         // pieces in Hanzi, else in letters
    bool round_stones = true;  // the terminal draws U+25CF and U+25CB one cell wide
    bool chinese = false;
    bool hanzi_words =
        true;  // also the pieces whose names are several Hanzi (Junqi), which are harder to learn
};

}  // namespace qiguan::tui
