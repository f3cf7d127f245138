#include "tui/widgets/long_menu.h"

#include <algorithm>
#include <utility>

namespace qiguan::tui {

std::size_t LongMenu::index(std::size_t count) const {
    return count == 0 ? 0 : std::min<std::size_t>(selected_, count - 1);
}

// The row on either side of the selection stays in sight.
Rows LongMenu::rows_in_sight(std::size_t count, const RowAt& row_at) {
    const auto size = static_cast<std::ptrdiff_t>(count);
    selected_ = static_cast<std::ptrdiff_t>(index(count));
    top_ = std::min(std::max(std::min(top_, selected_ - 1), selected_ + 2 - height_), selected_);
    top_ = std::max<std::ptrdiff_t>(std::min(top_, size - height_), 0);
    page_.select(selected_ - top_);
    Rows rows;
    for (std::ptrdiff_t row = top_; row < std::min(top_ + height_, size); ++row) rows.push_back(row_at(row));
    return rows;
}

void LongMenu::draw(Canvas& canvas, Box box, std::size_t count, const RowAt& row_at) {
    height_ = std::max(box.height, 1);
    const bool scrolls = std::cmp_greater(count, height_);
    page_.draw(canvas, {box.x, box.y, box.width - (scrolls ? 2 : 0), box.height},
               rows_in_sight(count, row_at));
    if (top_ > 0) canvas.write({box.right() - 1, box.y}, "^", {Foreground::accent});
    if (std::cmp_less(top_ + height_, count))
        canvas.write({box.right() - 1, box.bottom() - 1}, "v", {Foreground::accent});
}

// A single step wraps round; a longer one stops at the end.
bool LongMenu::on_key(const Key& key, std::size_t count, const RowAt& row_at) {
    using enum Key::Code;
    if (count == 0) return false;
    const auto size = static_cast<std::ptrdiff_t>(count);
    const Rows rows = rows_in_sight(count, row_at);
    if (const int step = Menu::step_of(key); step != 0) {
        selected_ = (selected_ + step + size) % size;
    } else if (key.is(page_up) || key.is(home)) {
        selected_ = key.is(home) ? 0 : std::max<std::ptrdiff_t>(selected_ - height_, 0);
    } else if (key.is(page_down) || key.is(end)) {
        selected_ = key.is(end) ? size - 1 : std::min(selected_ + height_, size - 1);
    } else {
        const bool handled = page_.on_key(key, rows);
        selected_ = top_ + static_cast<std::ptrdiff_t>(page_.index());
        return handled;
    }
    return true;
}

}  // namespace qiguan::tui
