#include "core/os/detached_task.h"

#include <csignal>
#include <thread>
#include <utility>

namespace qiguan {

void block_all_signals() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
}

DetachedTask::DetachedTask(EventLoop& loop, Task::Work work) {
    Task::Deliver deliver = [&loop, shared = shared_](EventLoop::Callback callback) {
        const std::lock_guard lock(shared->mutex);
        if (shared->stop.stop_requested()) return;
        loop.post([shared, callback = std::move(callback)] {
            if (!shared->stop.stop_requested()) callback();
        });
    };
    std::thread([work = std::move(work), stop = shared_->stop.get_token(), deliver = std::move(deliver)] {
        block_all_signals();
        Task::run(work, stop, deliver);
    }).detach();
}

DetachedTask::~DetachedTask() {
    const std::lock_guard lock(shared_->mutex);
    shared_->stop.request_stop();
}

}  // namespace qiguan
