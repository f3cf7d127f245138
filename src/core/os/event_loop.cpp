#include "core/os/event_loop.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace qiguan {

using Steady = std::chrono::steady_clock;

struct EventLoop::Watcher {
    int descriptor = -1;
    short events = 0;
    std::optional<Steady::time_point> due;
    Callback callback;
};

EventLoop::EventLoop() : wakeup_fd_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

EventLoop::Subscription EventLoop::subscribe(Watcher watcher) {
    auto subscription = std::make_shared<Watcher>(std::move(watcher));
    watchers_.emplace_back(subscription);
    return subscription;
}

EventLoop::Subscription EventLoop::when_readable(int descriptor, Callback callback) {
    return subscribe({.descriptor = descriptor, .events = POLLIN, .callback = std::move(callback)});
}

EventLoop::Subscription EventLoop::when_writable(int descriptor, Callback callback) {
    return subscribe({.descriptor = descriptor, .events = POLLOUT, .callback = std::move(callback)});
}

EventLoop::Subscription EventLoop::after(std::chrono::milliseconds delay, Callback callback) {
    return subscribe({.due = Steady::now() + delay, .callback = std::move(callback)});
}

void EventLoop::post(Callback callback) {
    const std::lock_guard lock(posted_mutex_);
    posted_.push_back(std::move(callback));
    eventfd_write(wakeup_fd_.get(), 1);
}

void EventLoop::run_posted() {
    std::vector<Callback> callbacks;
    {
        const std::lock_guard lock(posted_mutex_);
        eventfd_t count = 0;
        eventfd_read(wakeup_fd_.get(), &count);
        callbacks.swap(posted_);
    }
    for (const Callback& callback : callbacks) callback();
}

void EventLoop::run_once() {
    std::erase_if(watchers_, [](const auto& watcher) { return watcher.expired(); });
    const auto watchers = watchers_;  // callbacks may add more

    std::vector<pollfd> polled;
    int timeout = -1;
    for (const auto& weak : watchers) {
        const Subscription watcher = weak.lock();
        polled.push_back({watcher->descriptor, watcher->events, 0});
        if (!watcher->due) continue;
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(*watcher->due - Steady::now()).count();
        timeout = static_cast<int>(std::clamp<long>(left, 0, timeout < 0 ? INT32_MAX : timeout));
    }
    polled.push_back({wakeup_fd_.get(), POLLIN, 0});
    if (poll(polled.data(), polled.size(), timeout) < 0) return;

    for (std::size_t index = 0; index < watchers.size(); ++index) {
        const Subscription watcher = watchers[index].lock();
        if (!watcher) continue;
        const bool is_due = watcher->due && *watcher->due <= Steady::now();
        if (is_due) watcher->due.reset();
        if (is_due || polled[index].revents != 0) watcher->callback();
    }
    if (polled.back().revents != 0) run_posted();
}

void EventLoop::run_until(const std::function<bool()>& done) {
    while (!done()) run_once();
}

}  // namespace qiguan
