#include "core/os/task.h"

#include <exception>
#include <utility>

namespace qiguan {

Task::Task(EventLoop& loop, Work work) {
    Deliver deliver = [&loop, alive = std::weak_ptr(alive_)](EventLoop::Callback callback) {
        loop.post([alive, callback = std::move(callback)] {
            if (!alive.expired()) callback();
        });
    };
    thread_ = std::jthread([work = std::move(work), deliver = std::move(deliver)](
                               const std::stop_token& stop) { run(work, stop, deliver); });
}

void Task::run(const Work& work, const std::stop_token& stop, const Deliver& deliver) {
    try {
        work(stop, deliver);
    } catch (...) {
        deliver([thrown = std::current_exception()] { std::rethrow_exception(thrown); });
    }
}

}  // namespace qiguan
