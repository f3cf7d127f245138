// A grid of styled characters. Everything is drawn on one, so screens can be tested without a terminal.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "tui/terminal/geometry.h"
#include "tui/terminal/style.h"

namespace qiguan::tui {

class Canvas {
public:
    struct Glyph {
        char32_t base = U' ';             // 0 in the right half of a wide character
        std::array<char32_t, 4> marks{};  // accents and joiners, which take no cell; curses holds four
        Style style;

        bool operator==(const Glyph&) const = default;
    };

    Canvas() = default;
    explicit Canvas(Size size, Style style = {});

    Size size() const { return size_; }
    const Glyph& at(Spot spot) const { return glyphs_[spot.y * size_.width + spot.x]; }

    // Returns the column after the text. Control characters are never drawn, whatever falls outside is
    // dropped, and a wide character that is half covered becomes a space.
    int write(Spot spot, std::string_view text, Style style = {});
    void fill(Box box, Style style = {}, char character = ' ');
    // Changes the background and leaves the text.
    void shade(Box box, Background background);
    void paste(Spot spot, const Canvas& picture);

    // A row as text, without its trailing spaces.
    std::string row(int y) const;
    std::string text() const;

    // Text that did not fit is recorded, so that a test can fail on it.
    void note_overflow(std::string_view text) { overflows_.emplace_back(text); }
    const std::vector<std::string>& overflows() const { return overflows_; }

private:
    Glyph& cell(Spot spot) { return glyphs_[spot.y * size_.width + spot.x]; }
    bool place(Spot spot, const Glyph& glyph, int width);

    Size size_;
    std::vector<Glyph> glyphs_;
    std::vector<std::string> overflows_;
};

// In cells.
int width_of(char32_t character);
int width_of(std::string_view text);

}  // namespace qiguan::tui
