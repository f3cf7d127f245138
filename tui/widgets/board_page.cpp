#include "tui/widgets/board_page.h"

#include <algorithm>
#include <utility>

#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int narrowest_panel = 33;
constexpr int widest_panel = 44;
constexpr int lowest_panel = 21;
constexpr int frame_rows = 3;
constexpr int status_rows_in_panel = 3;

}  // namespace

BoardPage draw_board_page(Canvas& canvas, Board& board, const Scene& scene, Overlay overlay,
                          const DisplayOptions& display, const Frame& frame) {
    const Size size = canvas.size();
    // A 23-row window gives up its key line rather than shrink the board.
    const Size room{size.width - narrowest_panel - 4, std::max(size.height - frame_rows, lowest_panel)};
    PaintedBoard painted = board.paint(scene, std::move(overlay), room, display);
    const Size drawn = painted.canvas.size();
    const int spare = size.height - drawn.height;
    const bool has_status = spare >= 1;
    const bool has_title = spare >= 2;
    const bool has_keys = spare >= 3;

    // A frame takes a column on the panel's left, and two on its right.
    const int border = canvas.has_lines() ? 1 : 0;
    const int beside = size.width - drawn.width - 3 * border;
    const int gap = std::clamp(beside - narrowest_panel - 2, 1, 3);
    const int panel_width = std::clamp(beside - gap - 2, narrowest_panel, widest_panel);
    const int left = (beside - gap - panel_width) / 2;
    const int free_rows = size.height - std::min(spare, frame_rows);
    const int height = std::min(std::max(drawn.height, lowest_panel), free_rows);
    const int top = (has_title ? 1 : 0) + (free_rows - height) / 2;
    board.show(canvas, {left, top + (height - drawn.height) / 2}, painted);

    BoardPage page{.side = {left + drawn.width + gap, top, panel_width + 3 * border, height},
                   .legend = std::move(painted.legend)};
    Box& panel = page.panel = {page.side.x + border, top, panel_width, height};
    draw_title_bar(canvas, has_title ? Box{0, 0, size.width, 1} : Box{page.side.x, top, page.side.width, 1},
                   frame);
    // The panel keeps clear of the bar, even where the board cannot.
    if (!has_title || (top == 1 && border == 0))
        panel = {panel.x, panel.y + 1, panel.width, panel.height - 1};

    // In a tall window the status follows the board, where the eyes are.
    const int status_y = std::min(top + height + 1, size.height - (has_keys ? 2 : 1));
    const int start = std::max(left, 1);
    page.status = {start, status_y, std::min(page.side.right(), size.width - 1) - start, 1};
    if (has_keys) {
        draw_keys(canvas, {start, status_y + 1, page.status.width, 1}, frame.keys);
    } else {
        const int rows = has_title ? 1 : 2;
        panel.height -= rows;
        draw_keys(canvas, {panel.x, panel.bottom(), panel.width, rows}, frame.keys);
    }
    if (has_status) {
        draw_status(canvas, page.status, frame);
        panel.height =
            std::min(panel.height,
                     status_y + 1 - static_cast<int>(wrap(frame.status, page.status.width).size()) - panel.y);
    } else {
        const int rows =
            std::max(static_cast<int>(wrap(frame.status, panel.width).size()), status_rows_in_panel);
        panel.height -= rows;
        page.status = {panel.x, panel.bottom(), panel.width, rows};
        write_wrapped(canvas, page.status, frame.status, {frame.status_colour});
    }
    return page;
}

}  // namespace qiguan::tui
