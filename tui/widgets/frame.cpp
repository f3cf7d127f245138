#include "tui/widgets/frame.h"

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int page_width = 80;
constexpr int hint_gap = 2;

int hint_width(const KeyHint& hint) {
    return width_of(tr(hint.key)) + 1 + width_of(tr(hint.effect));
}

// Where each hint goes, in lines of that width.
std::vector<Spot> flow_hints(const std::vector<KeyHint>& keys, int width) {
    std::vector<Spot> spots;
    Spot next;
    for (const KeyHint& hint : keys) {
        if (next.x > 0 && next.x + hint_width(hint) > width) next = {0, next.y + 1};
        spots.push_back(next);
        next.x += hint_width(hint) + hint_gap;
    }
    return spots;
}

}  // namespace

void draw_title_bar(Canvas& canvas, Box line, const Frame& frame) {
    canvas.fill(line, {.background = Background::bar});
    Spot start{line.x + 1, line.y};
    if (line.width >= page_width)
        start.x = canvas.write(start, tr(msg("qiguan")), {Foreground::accent, Background::bar, true}) + 2;
    const int end =
        write_right(canvas, {line.right() - 1, line.y}, frame.corner, {frame.corner_colour, Background::bar});
    const int room = end - start.x - 1;
    std::string_view title = frame.title;
    while (width_of(title) > room && title.rfind("  ") != std::string_view::npos)
        title = title.substr(0, title.rfind("  "));
    canvas.write(start, shorten(title, room), {.background = Background::bar});
}

int draw_keys(Canvas& canvas, Box box, const std::vector<KeyHint>& keys) {
    if (keys.empty()) return 0;
    std::vector<KeyHint> shown = keys;
    while (shown.size() > 2 && flow_hints(shown, box.width).back().y >= box.height)
        shown.erase(shown.end() - 3);
    const std::vector<Spot> spots = flow_hints(shown, box.width);
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const Spot spot = box.corner() + spots[index];
        const int end = canvas.write(spot, tr(shown[index].key), {Foreground::accent});
        canvas.write({end + 1, spot.y}, tr(shown[index].effect), {Foreground::faint});
    }
    return spots.back().y + 1;
}

void draw_status(Canvas& canvas, Box line, const Frame& frame) {
    constexpr int most_lines = 4;
    const int height = std::min(static_cast<int>(wrap(frame.status, line.width).size()), most_lines);
    const Box box{line.x, line.y - height + 1, line.width, height};
    if (height > 1) canvas.fill({0, box.y, canvas.size().width, height});
    write_wrapped(canvas, box, frame.status, {frame.status_colour});
}

Box draw_frame(Canvas& canvas, const Frame& frame) {
    const Size size = canvas.size();
    const int left = (size.width - page_width) / 2;
    draw_title_bar(canvas, {0, 0, size.width, 1}, frame);
    draw_status(canvas, {left + 1, size.height - 2, page_width - 2, 1}, frame);
    draw_keys(canvas, {left + 1, size.height - 1, page_width - 2, 1}, frame.keys);
    const int status_lines = std::max(static_cast<int>(wrap(frame.status, page_width - 2).size()), 1);
    return {left, 1, page_width, size.height - 2 - status_lines};
}

}  // namespace qiguan::tui
