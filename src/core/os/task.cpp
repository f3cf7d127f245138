#include "core/os/task.h"

#include <utility>

namespace qiguan {

Task::Task(EventLoop& loop, Work work) {
    Deliver deliver = [&loop, alive = std::weak_ptr(alive_)](EventLoop::Callback callback) {
        loop.post([alive, callback = std::move(callback)] {
            if (!alive.expired()) callback();
        });
    };
    thread_ = std::jthread(std::move(work), std::move(deliver));
}

}  // namespace qiguan
