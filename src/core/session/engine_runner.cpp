#include "core/session/engine_runner.h"

#include <sys/resource.h>
#include <unistd.h>

#include <stop_token>

#include "core/base/exceptions.h"

namespace qiguan {
namespace {

// On Linux each thread has a priority of its own.
void lower_own_priority() {
    setpriority(PRIO_PROCESS, gettid(), PRIO_MAX - 1);
}

}  // namespace

void EngineRunner::start(const Game& view, Seat seat, const SearchLimits& limits, Answer answer) {
    cancel();
    const std::shared_ptr<const Game> copy = view.clone();
    task_.emplace(loop_, [this, copy, seat, limits, answer = std::move(answer)](
                             const std::stop_token& stop, const Task::Deliver& deliver) {
        if (priority_ == Priority::low) lower_own_priority();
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

// Nobody waits for an answer, so a failure is left for the next search to meet and report.
void EngineRunner::ponder(const Game& view, const SearchLimits& limits) {
    cancel();
    const std::shared_ptr<const Game> copy = view.clone();
    pondering_.emplace(loop_, [this, copy, limits](const std::stop_token& stop, const Task::Deliver&) {
        lower_own_priority();
        (void)without_throwing([&]() -> Result<void> {
            engine_->ponder(*copy, limits, stop, {});
            return {};
        });
    });
}

void EngineRunner::hurry() {
    if (task_ && engine_->can_move_now()) task_->hurry();
}

}  // namespace qiguan
