// Lines from standard input, without ever blocking the event loop.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/os/event_loop.h"

namespace qiguan::tui {

class LineInput {
public:
    explicit LineInput(EventLoop& loop);

    // The next line in UTF-8, if a whole one has come. If none has, the loop wakes when there is more.
    std::optional<std::string> next();
    // Runs the loop until there is a line. Nothing at the end of input.
    std::optional<std::string> wait();

    // Makes it the next line again.
    void put_back(const std::string& line) { pending_.insert(0, line + '\n'); }

    bool ended() const { return ended_ && pending_.empty(); }
    bool is_terminal() const { return is_terminal_; }
    std::chrono::steady_clock::time_point last_heard() const { return last_heard_; }

private:
    void read_more();

    EventLoop& loop_;
    EventLoop::Subscription readable_;
    std::string pending_;
    std::chrono::steady_clock::time_point last_heard_;
    bool is_terminal_;
    bool ended_ = false;
};

}  // namespace qiguan::tui
