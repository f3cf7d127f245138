// A list of rows to choose from or to adjust, by keys or mouse. Its owner makes the rows afresh each time,
// and the menu remembers only where the player is.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/options.h"
#include "tui/terminal/canvas.h"
#include "tui/terminal/key.h"

namespace qiguan::tui {

struct Row {
    Message label;
    std::function<void()> choose;
    char key = 0;  // chooses it at once
    Message value;
    Message help;                          // for the status line
    std::function<void(int step)> adjust;  // Left and Right; Enter too, if there is no `choose`
    bool gap_above = false;

    // A row that does nothing is a heading.
    bool selectable() const { return choose || adjust; }
};

using Rows = std::vector<Row>;

// A row that steps through an option's values.
Row option_row(const Option& option, std::string_view value, std::function<void(const std::string&)> change);

class Menu {
public:
    // Scrolls if the rows do not fit.
    void draw(Canvas& canvas, Box box, const Rows& rows);
    // Returns whether the key was handled.
    bool on_key(const Key& key, const Rows& rows);

    // Null if no row can be selected.
    const Row* selected(const Rows& rows);
    std::size_t index() const { return selected_; }
    void select(std::size_t index) { selected_ = index; }

    static Size size_of(const Rows& rows);
    // -1 for a key that goes up a row, 1 for one that goes down, and else 0.
    static int step_of(const Key& key);

private:
    struct Drawn {
        std::size_t row;
        Box box;
        int value_x;
    };

    void step(const Rows& rows, int direction, int count);
    bool click(Spot spot, const Rows& rows);

    std::size_t selected_ = 0;
    int scroll_ = 0;
    std::vector<Drawn> drawn_;
};

}  // namespace qiguan::tui
