#include "tui/terminal/canvas.h"

#include <utf8proc.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace qiguan::tui {

Canvas::Canvas(Size size, Style style)
    : size_{std::max(size.width, 0), std::max(size.height, 0)},
      glyphs_(size_.width * size_.height, Glyph{.style = style}) {}

bool Canvas::place(Spot spot, const Glyph& glyph, int width) {
    if (spot.y < 0 || spot.y >= size_.height || spot.x < 0 || spot.x + width > size_.width) return false;
    if (at(spot).base == 0) cell(spot - Spot{1, 0}) = {.style = at(spot).style};
    const Spot after = spot + Spot{width, 0};
    if (after.x < size_.width && at(after).base == 0) cell(after).base = U' ';
    cell(spot) = glyph;
    if (width == 2) cell(spot + Spot{1, 0}) = {.base = 0, .style = glyph.style};
    return true;
}

int Canvas::write(Spot spot, std::string_view text, Style style) {
    Glyph* previous = nullptr;
    bool lost = false;
    for (const char32_t character : to_code_points(printable(text))) {
        const int width = width_of(character);
        if (width == 0) {
            if (previous && previous->marks.back() == 0) *std::ranges::find(previous->marks, 0U) = character;
            continue;
        }
        const bool placed = place(spot, {.base = character, .style = style}, width);
        previous = placed ? &cell(spot) : nullptr;
        lost |= !placed && character != U' ';
        spot.x += width;
    }
    if (lost) note_overflow(text);
    return spot.x;
}

void Canvas::fill(Box box, Style style, char32_t character) {
    for (int y = box.y; y < box.bottom(); ++y)
        for (int x = box.x; x < box.right(); ++x) place({x, y}, {.base = character, .style = style}, 1);
}

void Canvas::shade(Box box, Background background) {
    for (int y = std::max(box.y, 0); y < std::min(box.bottom(), size_.height); ++y)
        for (int x = std::max(box.x, 0); x < std::min(box.right(), size_.width); ++x)
            cell({x, y}).style.background = background;
}

void Canvas::paste(Spot spot, const Canvas& part) {
    for (int y = 0; y < part.size_.height; ++y) {
        bool lost = false;
        for (int x = 0; x < part.size_.width; ++x) {
            const Glyph& glyph = part.at({x, y});
            if (glyph.base == 0) continue;
            lost |= !place(spot + Spot{x, y}, glyph, width_of(glyph.base)) && glyph.base != U' ';
        }
        if (lost) note_overflow(part.row(y));
    }
    if (part.picture_) {
        picture_ = part.picture_;
        picture_->box.x += spot.x;
        picture_->box.y += spot.y;
    }
    overflows_.insert(overflows_.end(), part.overflows_.begin(), part.overflows_.end());
}

void Canvas::set_picture(Picture picture) {
    for (int y = picture.box.y; y < picture.box.bottom(); ++y)
        for (int x = picture.box.x; x < picture.box.right(); ++x) place({x, y}, {.in_picture = true}, 1);
    picture_ = std::move(picture);
}

std::string Canvas::row(int y) const {
    std::u32string characters;
    for (int x = 0; x < size_.width; ++x) {
        if (at({x, y}).base != 0) characters += at({x, y}).base;
        for (const char32_t mark : at({x, y}).marks)
            if (mark != 0) characters += mark;
    }
    characters.erase(characters.find_last_not_of(U' ') + 1);
    return to_utf8(characters);
}

std::string Canvas::text() const {
    std::string all;
    for (int y = 0; y < size_.height; ++y) all += row(y) + '\n';
    return all;
}

int width_of(char32_t character) {
    return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
}

int width_of(std::string_view text) {
    int width = 0;
    for (const char32_t character : to_code_points(printable(text))) width += width_of(character);
    return width;
}

}  // namespace qiguan::tui
