// Like a Task, but for calls that cannot be interrupted: a name lookup, a Bluetooth inquiry. The destructor
// does not wait for the thread, so the work must own everything that it touches.
#pragma once

#include <memory>
#include <mutex>
#include <stop_token>

#include "core/os/task.h"

namespace qiguan {

class DetachedTask {
public:
    DetachedTask(EventLoop& loop, Task::Work work);
    DetachedTask(const DetachedTask&) = delete;
    DetachedTask& operator=(const DetachedTask&) = delete;
    ~DetachedTask();

private:
    struct Shared {
        std::mutex mutex;  // held while posting, since the loop may be destroyed right after the task
        std::stop_source stop;
    };

    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

// Blocks all signals on the calling thread, for a worker that may start before the main thread has set up its
// signalfd.
void block_all_signals();

}  // namespace qiguan
