#include "tui/widgets/text_layout.h"

#include <algorithm>
#include <cstddef>

#include "core/base/text.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

bool may_break_between(char32_t before, char32_t after) {
    constexpr std::u32string_view closing = U"，。、；：！？）」』》,.;:!?) ";
    constexpr std::u32string_view opening = U"（「『《(";
    if (closing.find(after) != std::u32string_view::npos) return after == U' ';
    if (opening.find(before) != std::u32string_view::npos) return false;
    return before == U' ' || width_of(before) == 2 || width_of(after) == 2;
}

// How many characters go on the first line.
std::size_t first_line_length(std::u32string_view text, int width) {
    std::size_t last_break = 0;
    int used = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (index > 0 && may_break_between(text[index - 1], text[index])) last_break = index;
        used += width_of(text[index]);
        if (used > width) return last_break > 0 ? last_break : std::max<std::size_t>(index, 1);
    }
    return text.size();
}

}  // namespace

std::vector<std::string> wrap(std::string_view text, int width) {
    std::vector<std::string> lines;
    for (const std::string_view paragraph : Lines(text)) {
        const std::u32string characters = to_code_points(printable(paragraph));
        std::u32string_view rest = characters;
        do {
            const std::u32string_view line = rest.substr(0, first_line_length(rest, width));
            lines.push_back(to_utf8(line.substr(0, line.find_last_not_of(U' ') + 1)));
            rest.remove_prefix(std::min(rest.find_first_not_of(U' ', line.size()), rest.size()));
        } while (!rest.empty());
    }
    return lines;
}

std::string shorten(std::string_view text, int width) {
    if (width_of(text) <= width) return std::string(text);
    constexpr std::string_view dots = "..";
    std::u32string kept;
    int room = width - static_cast<int>(dots.size());
    for (const char32_t character : to_code_points(printable(text))) {
        room -= width_of(character);
        if (room < 0) break;
        kept += character;
    }
    return to_utf8(kept).append(dots.substr(0, std::max(width, 0)));
}

std::string sentences(const std::vector<Message>& parts) {
    std::string text;
    for (const Message& part : parts) {
        if (part.empty()) continue;
        if (!text.empty() && !text.ends_with("。") && !text.ends_with("！") && !text.ends_with("？"))
            text += ' ';
        text += tr(part);
    }
    return text;
}

int write_fitted(Canvas& canvas, Spot spot, int width, std::string_view text, Style style) {
    if (width_of(text) > width) canvas.note_overflow(text);
    return canvas.write(spot, shorten(text, width), style);
}

int write_right(Canvas& canvas, Spot end, std::string_view text, Style style) {
    const Spot start = end - Spot{width_of(text), 0};
    canvas.write(start, text, style);
    return start.x;
}

void write_centred(Canvas& canvas, Box line, std::string_view text, Style style) {
    write_fitted(canvas, {line.x + std::max(line.width - width_of(text), 0) / 2, line.y}, line.width, text,
                 style);
}

int write_wrapped(Canvas& canvas, Box box, std::string_view text, Style style) {
    const auto lines = wrap(text, box.width);
    const int count = std::min(static_cast<int>(lines.size()), std::max(box.height, 0));
    if (count < std::ssize(lines)) canvas.note_overflow(text);
    for (int index = 0; index < count; ++index) canvas.write({box.x, box.y + index}, lines[index], style);
    return count;
}

void write_heading(Canvas& canvas, Spot spot, int width, std::string_view title) {
    const int end = write_fitted(canvas, spot, width, title, {Foreground::accent}) + 1;
    canvas.fill({end, spot.y, spot.x + width - end, 1}, {Foreground::faint},
                canvas.has_lines() ? U'─' : U'-');
}

void draw_border(Canvas& canvas, Box box, Style style) {
    const bool joins = Box{0, 0, canvas.size().width, canvas.size().height}.contains(box.corner()) &&
                       canvas.at(box.corner()).base == U'╰';
    const std::u32string_view parts = !canvas.has_lines() ? U"++++-|" : joins ? U"├┤╰╯─│" : U"╭╮╰╯─│";
    for (const int x : {box.x, box.right() - 1}) canvas.fill({x, box.y, 1, box.height}, style, parts[5]);
    for (std::size_t part = 0; const int y : {box.y, box.bottom() - 1}) {
        canvas.fill({box.x, y, box.width, 1}, style, parts[4]);
        for (const int x : {box.x, box.right() - 1}) canvas.fill({x, y, 1, 1}, style, parts[part++]);
    }
}

void write_progress(Canvas& canvas, Spot spot, int width, double share) {
    if (canvas.has_lines()) {
        canvas.fill({spot.x, spot.y, width, 1}, {Foreground::faint}, U'─');
        return canvas.fill({spot.x, spot.y, static_cast<int>(std::clamp(share, 0.0, 1.0) * width), 1},
                           {Foreground::accent}, U'━');
    }
    canvas.write(spot, "[", {Foreground::faint});
    canvas.fill({spot.x + 1, spot.y, static_cast<int>(std::clamp(share, 0.0, 1.0) * (width - 2)), 1},
                {Foreground::accent}, '#');
    canvas.write(spot + Spot{width - 1, 0}, "]", {Foreground::faint});
}

}  // namespace qiguan::tui
