// Like a Task, but for calls that cannot be interrupted: a name lookup, a Bluetooth inquiry. Destroying an
// errand does not wait for its thread, so the work must own everything that it touches.
#pragma once

#include "core/os/task.h"

namespace qiguan {

class DetachedTask {
public:
    DetachedTask(EventLoop& loop, Task::Work work);
    DetachedTask(const DetachedTask&) = delete;
    DetachedTask& operator=(const DetachedTask&) = delete;
    ~DetachedTask();

private:
    struct Tie {
        std::mutex mutex;  // the loop may go as soon as the errand has
        std::stop_source stop;
    };

    std::shared_ptr<Tie> tie_ = std::make_shared<Tie>();
};

// For a worker thread that may start before the program has chosen how to take its signals.
void leave_signals_to_others();

}  // namespace qiguan
