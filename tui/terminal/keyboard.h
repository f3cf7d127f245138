// Turns what the terminal sends into keys.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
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
    // How often it has answered Terminal::query_status.
    std::uint64_t status_reports() const { return status_reports_; }

private:
    std::optional<Key> special_key(int code);
    std::optional<Key> read_paste();

    std::vector<Key> mouse_keys_;       // not yet read, the oldest last
    std::optional<std::string> paste_;  // the bytes so far of one that has not ended
    std::chrono::steady_clock::time_point last_pasted_;
    bool stones_are_narrow_ = false;
    std::uint64_t status_reports_ = 0;
};

}  // namespace qiguan::tui
