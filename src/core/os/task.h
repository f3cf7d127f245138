// Work on a thread of its own, whose results come back through the event loop.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <thread>

#include "core/os/event_loop.h"

namespace qiguan {

// Destroying a task stops it, waits for it, and drops whatever it has not yet delivered.
class Task {
public:
    // Runs a callback on the loop's thread. The callback may destroy the task.
    using Deliver = std::function<void(EventLoop::Callback)>;
    using Work = std::function<void(std::stop_token, const Deliver&)>;

    Task(EventLoop& loop, Work work);

    // What the work throws is thrown again on the loop's thread, where it can end the program in good order.
    static void run(const Work& work, const std::stop_token& stop, const Deliver& deliver);

    // Asks the work to finish early. Its results are still delivered.
    void hurry() { thread_.request_stop(); }

private:
    std::shared_ptr<bool> alive_ = std::make_shared<bool>();
    std::jthread thread_;
};

}  // namespace qiguan
