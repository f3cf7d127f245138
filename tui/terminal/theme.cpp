#include "tui/terminal/theme.h"

#include <array>
#include <cstddef>
#include <cstdint>

namespace qiguan::tui {
namespace {

enum : std::int8_t { own = -1, black, red, green, yellow, blue, magenta, cyan, white, bright = 8 };

// A colour in xterm's 256, and in the basic 8; each for the classic theme and the colour-blind one.
struct Shades {
    short rich;
    short rich_blind;
    short basic;
    short basic_blind;
};

// In the order of Background.
constexpr std::array<Shades, 25> backgrounds{{
    {own, own, own, own},          // none
    {94, 24, blue, blue},          // bar
    {179, 179, yellow, yellow},    // wood
    {29, 67, green, blue},         // felt
    {187, 187, white, white},      // field
    {230, 230, white, white},      // disc
    {124, 166, red, red},          // red_tile
    {25, 19, blue, blue},          // blue_tile
    {28, 30, green, green},        // green_tile
    {91, 90, magenta, magenta},    // purple_tile
    {240, 240, black, black},      // face_down
    {16, 16, black, black},        // black_stone
    {231, 231, white, white},      // white_stone
    {241, 241, blue, blue},        // dead_black
    {250, 250, magenta, magenta},  // dead_white
    {151, 152, white, white},      // camp
    {180, 180, white, white},      // headquarters
    {137, 137, green, green},      // black_area
    {223, 223, white, white},      // white_area
    {117, 117, cyan, cyan},        // cursor
    {114, 219, cyan, cyan},        // picked
    {215, 215, cyan, cyan},        // last_move
    {160, 90, red, red},           // danger
    {217, 216, magenta, magenta},  // warning
    {153, 153, white, white},      // note
}};

// In the order of Foreground: on a light board, on a dark one, and on the user's own background. The last are
// middle tones that read on both light and dark themes.
struct ForegroundShades {
    Shades on_light;
    Shades on_dark;
    Shades on_default;
};
constexpr Shades dark_text{16, 16, black, black};
constexpr Shades light_text{231, 231, white + bright, white + bright};
constexpr Shades default_text{own, own, own, own};
constexpr Shades grey_text{244, 244, own, own};
constexpr Shades warm_text{172, 172, yellow, yellow};
constexpr Shades gold_text{228, 228, yellow + bright, yellow + bright};
constexpr Shades green_text{35, 33, green, cyan};
constexpr Shades red_text{167, 166, red, red};
constexpr std::array<ForegroundShades, 17> foregrounds{{
    {dark_text, light_text, default_text},                                     // plain
    {{94, 94, black, black}, {223, 153, white, white}, grey_text},             // faint
    {{88, 18, blue, blue}, gold_text, warm_text},                              // accent
    {{22, 19, blue, blue}, gold_text, green_text},                             // good
    {{124, 130, red, red}, gold_text, red_text},                               // bad
    {{94, 94, black, black}, {22, 24, black, black}, grey_text},               // line
    {{52, 52, black, black}, {151, 189, black, black}, grey_text},             // label
    {{236, 236, black, black}, light_text, default_text},                      // railway
    {dark_text, light_text, warm_text},                                        // cursor
    {{22, 19, blue, blue}, gold_text, green_text},                             // target
    {{19, 53, blue, blue}, gold_text, warm_text},                              // last_move
    {{160, 90, red, red}, gold_text, red_text},                                // danger
    {{160, 166, red, red}, {217, 215, red + bright, red + bright}, red_text},  // red_army
    {dark_text, light_text, default_text},                                     // black_army
    {dark_text, dark_text, default_text},                                      // black_stone
    {light_text, light_text, default_text},                                    // white_stone
    {light_text, light_text, default_text},                                    // on_tile
}};

bool is_dark(Background background) {
    using enum Background;
    return background == bar || background == felt || background == red_tile || background == blue_tile ||
           background == green_tile || background == purple_tile || background == dead_black ||
           background == face_down || background == black_stone || background == danger;
}

}  // namespace

Appearance Theme::appearance(Style style) const {
    // The cursor and a bare point inside it look alike, because each change of style costs some 30 bytes.
    if (style.background == Background::cursor) {
        style.bold = colours == 0;
        if (style.foreground == Foreground::line || style.foreground == Foreground::label ||
            style.foreground == Foreground::faint)
            style.foreground = Foreground::cursor;
    }
    Appearance result{.bold = style.bold, .reverse = style.reverse, .underline = style.underline};
    result.dim =
        colours < 256 && style.foreground == Foreground::faint && style.background == Background::none;
    if (colours == 0) {
        result.reverse |= style.background == Background::bar;
        result.bold |= style.foreground == Foreground::accent || style.foreground == Foreground::bad ||
                       style.foreground == Foreground::cursor;
        return result;
    }

    const auto pick = [this](const Shades& shades) {
        if (colours >= 256) return colour_blind ? shades.rich_blind : shades.rich;
        return colour_blind ? shades.basic_blind : shades.basic;
    };
    const ForegroundShades& foreground = foregrounds[static_cast<std::size_t>(style.foreground)];
    result.background = pick(backgrounds[static_cast<std::size_t>(style.background)]);
    result.foreground = pick(style.background == Background::none ? foreground.on_default
                             : is_dark(style.background)          ? foreground.on_dark
                                                                  : foreground.on_light);
    if (style.block != Background::none)
        result.foreground = pick(backgrounds[static_cast<std::size_t>(style.block)]);
    if (colours < 256) {
        // With eight colours bold means bright, which would turn black to grey.
        result.bold = result.foreground >= bright || (result.bold && style.background == Background::none);
        if (result.foreground >= bright) result.foreground -= bright;
    }
    return result;
}

}  // namespace qiguan::tui
