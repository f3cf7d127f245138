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
    struct Wait;

public:
    using Callback = std::function<void()>;
    // The callback is wanted for as long as its subscription is kept. It may drop that itself.
    using Subscription = std::shared_ptr<Wait>;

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
    Subscription subscribe(Wait wait);
    void run_posted();

    std::vector<std::weak_ptr<Wait>> waits_;
    Descriptor doorbell_;
    std::mutex posted_mutex_;
    std::vector<Callback> posted_;
};

}  // namespace qiguan
