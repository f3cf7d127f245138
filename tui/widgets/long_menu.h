// A menu of any length, of which only the rows in sight are made.
#pragma once

#include <cstddef>
#include <functional>

#include "tui/widgets/menu.h"

namespace qiguan::tui {

class LongMenu {
public:
    // Every row must be selectable.
    using RowAt = std::function<Row(std::size_t index)>;

    void draw(Canvas& canvas, Box box, std::size_t count, const RowAt& row_at);
    // Returns whether the key was handled.
    bool on_key(const Key& key, std::size_t count, const RowAt& row_at);
    // Less than the count, unless that is zero.
    std::size_t index(std::size_t count) const;

private:
    Rows rows_in_sight(std::size_t count, const RowAt& row_at);

    Menu page_;
    std::ptrdiff_t selected_ = 0;
    std::ptrdiff_t top_ = 0;
    int height_ = 1;
};

}  // namespace qiguan::tui
