#include "core/session/engine_runner.h"

#include <sys/resource.h>
#include <unistd.h>

#include <stop_token>

#include "core/base/exceptions.h"

namespace qiguan {

void EngineRunner::start(const Game& view, Seat seat, const SearchLimits& limits, Answer answer) {
    cancel();
    const std::shared_ptr<const Game> copy = view.clone();
    task_.emplace(loop_, [this, copy, seat, limits, answer = std::move(answer)](
                             const std::stop_token& stop, const Task::Deliver& deliver) {
        // On Linux each thread has a priority of its own.
        if (priority_ == Priority::low) setpriority(PRIO_PROCESS, gettid(), PRIO_MAX - 1);
        const Progress report = [&](const Analysis& so_far) {
            deliver([this, so_far] { latest_ = so_far; });
        };
        Result<Analysis> analysis =
            without_throwing([&] { return engine_->think(*copy, seat, limits, stop, report); });
        if (analysis && analysis->lines.empty()) analysis = fail("The engine found no move.");
        deliver([this, analysis, answer] {
            task_.reset();
            latest_ = analysis ? *analysis : Analysis{};
            answer(analysis);
        });
    });
}

void EngineRunner::hurry() {
    if (task_ && engine_->can_move_now()) task_->hurry();
}

}  // namespace qiguan
