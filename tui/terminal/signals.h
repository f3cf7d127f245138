// Signals, delivered through the event loop like any other input.
#pragma once

#include <csignal>
#include <functional>
#include <initializer_list>

#include "core/os/event_loop.h"

namespace qiguan::tui {

// Create it before any thread, since threads inherit the signal mask.
class Signals {
public:
    Signals(EventLoop& loop, std::initializer_list<int> numbers, std::function<void(int)> handler);
    Signals(const Signals&) = delete;
    Signals& operator=(const Signals&) = delete;
    ~Signals();

    // Raises the signal with its default action.
    static void raise_default(int number);

private:
    sigset_t previous_{};
    Descriptor descriptor_;
    EventLoop::Subscription subscription_;
};

}  // namespace qiguan::tui
