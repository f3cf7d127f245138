#include "core/study/verdict_runner.h"

#include <stop_token>

namespace qiguan {

void VerdictRunner::start(const Game& view, Seat seat, const std::string& action, Answer answer) {
    task_.reset();
    task_.emplace(
        loop_, [this, copy = std::shared_ptr<const Game>(view.clone()), seat, action,
                answer = std::move(answer)](const std::stop_token& stop, const Task::Deliver& deliver) {
            deliver([this, answer, verdict = Judge(kind_, *engine_, stop).verdict(*copy, seat, action)] {
                task_.reset();
                answer(verdict);
            });
        });
}

}  // namespace qiguan
