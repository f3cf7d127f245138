// Turns what the terminal sends into keys.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "tui/terminal/key.h"
#include "tui/terminal/probe.h"

namespace qiguan::tui {

// Needs curses to be running.
class Keyboard {
public:
    Keyboard();

    // Does not block, except briefly after Esc to see whether it starts a sequence.
    std::optional<Key> read();
    // It gets the terminal's answers, however late they come.
    Probe& probe() { return probe_; }
    // Waits at most so long for them. Keys that come meanwhile are kept for `read`.
    void await_answers(std::chrono::milliseconds longest);
    bool has_unread() const { return !unread_.empty(); }
    // How often the terminal has answered Terminal::query_status.
    std::uint64_t status_reports() const { return status_reports_; }

private:
    std::optional<Key> read_input();
    std::optional<Key> special_key(int code);
    std::optional<Key> character_key(char32_t character);
    std::optional<Key> after_escape();
    std::optional<Key> continue_sequence(char32_t character);
    void drop_stalled_sequence();
    std::optional<Key> read_paste();

    Probe probe_;
    int escape_delay_ms_;
    std::deque<Key> unread_;
    std::string sequence_;  // after ESC, what has come of one that curses does not know
    std::optional<std::chrono::steady_clock::time_point> stalled_;  // when its bytes ran out
    std::optional<std::string> paste_;  // the bytes so far of one that has not ended
    std::chrono::steady_clock::time_point last_pasted_;
    std::uint64_t status_reports_ = 0;
};

}  // namespace qiguan::tui
