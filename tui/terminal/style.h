// Colours by their meaning. The theme decides what each looks like with 256, 8 or no colours.
#pragma once

#include <cstdint>

#include "tui/terminal/geometry.h"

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
    on_tile,  // text on a tile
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
    green_tile,
    purple_tile,
    face_down,
    black_stone,
    white_stone,
    dead_black,
    dead_white,
    camp,
    headquarters,
    black_area,
    white_area,
    cursor,
    picked,
    last_move,
    danger,
    warning,
    note,
};

struct Style {
    Foreground foreground = Foreground::plain;
    Background background = Background::none;
    bool bold = false;
    bool reverse = false;
    bool underline = false;
    Background block = Background::none;  // the colour of a block character, in place of the foreground

    bool operator==(const Style&) const = default;
};

// How boards are drawn. Menus and panels are text in all three.
enum class Look : std::uint8_t { ascii, lines, pictures };

// What the terminal can show and the player wants to see.
struct DisplayOptions {
    int colours = 256;         // 256, 8 or 0
    bool unicode = true;       // else nothing but ASCII
    bool hanzi = true;         // pieces in Hanzi, else in letters
    bool round_stones = true;  // the terminal draws U+25CF and U+25CB one cell wide
    bool chinese = false;
    bool hanzi_words = true;      // also Junqi's, whose names are several Hanzi and harder to learn
    bool distinct_hanzi = false;  // the two sides' differ even where colour tells them apart
    bool wide_stones = false;     // the terminal has U+26AA and U+26AB, which are two cells wide
    bool colour_blind = false;
    Look look = Look::ascii;
    bool has_lines = false;  // text may use box characters, as it may not beside some terminals' pictures
    bool insists_on_pictures = false;  // even if, for want of a Chinese font, the pieces must be letters
    Size cell;                         // in pixels, for pictures

    bool operator==(const DisplayOptions&) const = default;
};

}  // namespace qiguan::tui
