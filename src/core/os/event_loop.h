// The one poll loop that serves keyboard, peer, signals and engine results. It sleeps when nothing is due.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "core/os/descriptor.h"

namespace qiguan {

class EventLoop {
    struct Watcher;

public:
    using Callback = std::function<void()>;
    // A callback stays registered for as long as its subscription is kept. It may drop the subscription
    // itself.
    using Subscription = std::shared_ptr<Watcher>;

    EventLoop();

    // Also called when the descriptor hangs up or fails.
    [[nodiscard]] Subscription when_readable(int descriptor, Callback callback);
    [[nodiscard]] Subscription when_writable(int descriptor, Callback callback);
    // Called once.
    [[nodiscard]] Subscription after(std::chrono::milliseconds delay, Callback callback);
    // The only member that another thread may call.
    void post(Callback callback);

    // Waits until something is due, and calls it.
    void run_once();
    void run_until(const std::function<bool()>& done);

private:
    Subscription subscribe(Watcher watcher);
    void run_posted();

    std::vector<std::weak_ptr<Watcher>> watchers_;
    Descriptor wakeup_fd_;
    std::mutex posted_mutex_;
    std::vector<Callback> posted_;
};

}  // namespace qiguan
