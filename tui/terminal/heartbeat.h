// Notices a terminal that has gone without a hang-up, as it does when an SSH connection drops in silence.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "core/session/attended_time.h"
#include "tui/terminal/multiplexer.h"
#include "tui/terminal/terminal.h"

namespace qiguan::tui {

class Heartbeat {
public:
    Heartbeat(EventLoop& loop, Terminal& terminal);
    Heartbeat(const Heartbeat&) = delete;
    Heartbeat& operator=(const Heartbeat&) = delete;

    // Call it whenever input has come.
    void heard();
    // Over SSH this sends a query, unless one is still unanswered.
    Presence check();
    // Waits a moment for an answer that is on its way, which would otherwise appear at the shell's prompt.
    void settle();

private:
    Terminal& terminal_;
    Multiplexer multiplexer_;
    bool is_remote_;
    Instant heard_;
    std::optional<Instant> asked_;  // since the last input
    std::uint64_t queries_ = 0;
};

}  // namespace qiguan::tui
