// What each Foreground and Background looks like.
#pragma once

#include "tui/terminal/style.h"

namespace qiguan::tui {

struct Appearance {
    static constexpr short default_colour = -1;  // of the user's theme

    short foreground = default_colour;
    short background = default_colour;
    bool bold = false;
    bool dim = false;
    bool reverse = false;
    bool underline = false;
};

struct Theme {
    int colours = 0;  // 256, 8 or 0
    bool colour_blind = false;

    Appearance appearance(Style style) const;
};

}  // namespace qiguan::tui
