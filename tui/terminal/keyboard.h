// Turns what the terminal sends into keys.
#pragma once

#include <optional>
#include <vector>

#include "tui/terminal/key.h"

namespace qiguan::tui {

// Needs curses to be running.
class Keyboard {
public:
    // The row of the width probe. A cursor report from row 0 would look the same as Shift-F3.
    static constexpr int probe_row = 1;

    Keyboard();

    // Does not block, except briefly after Esc to see whether it starts a sequence.
    std::optional<Key> read();
    // Whether the terminal has answered Terminal::probe_stones with a width of one cell.
    bool stones_are_narrow() const { return stones_are_narrow_; }

private:
    std::optional<Key> special_key(int code);

    std::vector<Key> mouse_keys_;  // not yet read, the oldest last
    bool stones_are_narrow_ = false;
};

}  // namespace qiguan::tui
