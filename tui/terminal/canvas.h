// A grid of styled characters. Everything is drawn on one, so screens can be tested without a terminal.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tui/terminal/geometry.h"
#include "tui/terminal/image.h"
#include "tui/terminal/style.h"

namespace qiguan::tui {

class Canvas {
public:
    struct Glyph {
        char32_t base = U' ';             // 0 in the right half of a wide character
        std::array<char32_t, 4> marks{};  // accents and joiners, which take no cell; curses holds four
        Style style;
        bool in_picture = false;  // until something is written over it

        bool operator==(const Glyph&) const = default;
    };

    struct Picture {
        Box box;
        Layers layers;

        // In pixels.
        Size cell() const {
            return {layers.base->size.width / box.width, layers.base->size.height / box.height};
        }
    };

    Canvas() = default;
    explicit Canvas(Size size, Style style = {});

    Size size() const { return size_; }
    const Glyph& at(Spot spot) const { return glyphs_[spot.y * size_.width + spot.x]; }

    // Returns the column after the text. Control characters are never drawn, whatever falls outside is
    // dropped, and a wide character that is half covered becomes a space.
    int write(Spot spot, std::string_view text, Style style = {});
    void fill(Box box, Style style = {}, char32_t character = U' ');
    // Changes the background and leaves the text.
    void shade(Box box, Background background);
    void paste(Spot spot, const Canvas& part);

    // A canvas has at most one picture, which fills whole cells.
    void set_picture(Picture picture);
    const std::optional<Picture>& picture() const { return picture_; }
    bool shows_picture(Spot spot) const {
        return picture_ && Box{0, 0, size_.width, size_.height}.contains(spot) && at(spot).in_picture;
    }

    // Whether frames, rules and graphs are drawn with box and block characters, and not in ASCII.
    bool has_lines() const { return has_lines_; }
    void use_lines(bool wanted) { has_lines_ = wanted; }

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
    std::optional<Picture> picture_;
    bool has_lines_ = false;
};

// In cells.
int width_of(char32_t character);
int width_of(std::string_view text);

}  // namespace qiguan::tui
