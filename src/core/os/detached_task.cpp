#include "core/os/detached_task.h"

#include <csignal>

namespace qiguan {

void leave_signals_to_others() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
}

DetachedTask::DetachedTask(EventLoop& loop, Task::Work work) {
    Task::Deliver deliver = [&loop, tie = tie_](EventLoop::Callback callback) {
        const std::lock_guard lock(tie->mutex);
        if (tie->stop.stop_requested()) return;
        loop.post([tie, callback = std::move(callback)] {
            if (!tie->stop.stop_requested()) callback();
        });
    };
    std::thread([work = std::move(work), stop = tie_->stop.get_token(), deliver = std::move(deliver)] {
        leave_signals_to_others();
        work(stop, deliver);
    }).detach();
}

DetachedTask::~DetachedTask() {
    const std::lock_guard lock(tie_->mutex);
    tie_->stop.request_stop();
}

}  // namespace qiguan
