// tmux and screen keep a program's terminal open when the player's connection has gone, so they have to be
// asked.
#pragma once

#include <chrono>
#include <optional>

#include "core/os/detached_task.h"

namespace qiguan::tui {

// By the environment. Over SSH from inside one, only TERM tells.
bool is_in_multiplexer();

class Multiplexer {
public:
    explicit Multiplexer(EventLoop& loop);

    // Whether the session was attached, and by the latest answer no longer is. One that a script drives has
    // never been attached. Each call may start the next inquiry, and none waits for it.
    bool was_left();

private:
    void ask();

    EventLoop& loop_;
    const char* inquiry_;  // a shell command; null outside a multiplexer
    std::chrono::steady_clock::time_point asked_;
    bool is_attached_ = false;
    bool was_attached_ = false;
    std::optional<DetachedTask> task_;
};

}  // namespace qiguan::tui
