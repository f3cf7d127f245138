#include "tui/terminal/heartbeat.h"

#include <poll.h>
#include <unistd.h>

#include "core/os/files.h"
#include "core/os/tty.h"

namespace qiguan::tui {
namespace {

using std::chrono::steady_clock;

constexpr Milliseconds query_interval{250};
constexpr Milliseconds longest_round_trip{2000};
constexpr Milliseconds parting_wait{500};

}  // namespace

Heartbeat::Heartbeat(EventLoop& loop, Terminal& terminal)
    : terminal_(terminal), multiplexer_(loop), is_remote_(is_over_ssh()), heard_(steady_clock::now()) {}

void Heartbeat::heard() {
    heard_ = steady_clock::now();
    asked_.reset();
}

Presence Heartbeat::check() {
    const Instant now = steady_clock::now();
    if (is_in_background() || multiplexer_.was_left()) return {heard_, true};
    if (!is_remote_) return {now};
    if (!asked_ && now - heard_ >= query_interval) {
        asked_ = now;
        ++queries_;
        Terminal::query_status();
    }
    // Silence says nothing of a terminal that has never answered.
    if (terminal_.keyboard().status_reports() == 0) return {now};
    return {heard_, asked_ && now - *asked_ > longest_round_trip};
}

void Heartbeat::settle() {
    Keyboard& keyboard = terminal_.keyboard();
    const Instant deadline = steady_clock::now() + parting_wait;
    while (keyboard.status_reports() < queries_ && steady_clock::now() < deadline && !is_in_background() &&
           !has_hung_up(STDIN_FILENO)) {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, parting_wait.count()) > 0) keyboard.read();
    }
    queries_ = keyboard.status_reports();
    asked_.reset();
}

}  // namespace qiguan::tui
