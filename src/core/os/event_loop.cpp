#include "core/os/event_loop.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <optional>

namespace qiguan {

using Steady = std::chrono::steady_clock;

struct EventLoop::Wait {
    int descriptor = -1;
    short events = 0;
    std::optional<Steady::time_point> due;
    Callback callback;
};

EventLoop::EventLoop() : doorbell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

EventLoop::Subscription EventLoop::subscribe(Wait wait) {
    auto subscription = std::make_shared<Wait>(std::move(wait));
    waits_.emplace_back(subscription);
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
    eventfd_write(doorbell_.get(), 1);
}

void EventLoop::run_posted() {
    std::vector<Callback> callbacks;
    {
        const std::lock_guard lock(posted_mutex_);
        eventfd_t rings = 0;
        eventfd_read(doorbell_.get(), &rings);
        callbacks.swap(posted_);
    }
    for (const Callback& callback : callbacks) callback();
}

void EventLoop::run_once() {
    std::erase_if(waits_, [](const auto& wait) { return wait.expired(); });
    const auto waits = waits_;  // callbacks may add more

    std::vector<pollfd> polled;
    int timeout = -1;
    for (const auto& weak : waits) {
        const Subscription wait = weak.lock();
        polled.push_back({wait->descriptor, wait->events, 0});
        if (!wait->due) continue;
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(*wait->due - Steady::now()).count();
        timeout = static_cast<int>(std::clamp<long>(left, 0, timeout < 0 ? INT32_MAX : timeout));
    }
    polled.push_back({doorbell_.get(), POLLIN, 0});
    if (poll(polled.data(), polled.size(), timeout) < 0) return;

    for (std::size_t index = 0; index < waits.size(); ++index) {
        const Subscription wait = waits[index].lock();
        if (!wait) continue;
        const bool is_due = wait->due && *wait->due <= Steady::now();
        if (is_due) wait->due.reset();
        if (is_due || polled[index].revents != 0) wait->callback();
    }
    if (polled.back().revents != 0) run_posted();
}

void EventLoop::run_until(const std::function<bool()>& done) {
    while (!done()) run_once();
}

}  // namespace qiguan
