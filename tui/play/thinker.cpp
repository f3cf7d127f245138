#include "tui/play/thinker.h"

namespace qiguan::tui {

void Thinker::start(const Game& view, Seat seat, const Budget& budget, Answer answer) {
    cancel();
    const std::shared_ptr<const Game> copy = view.clone();
    task_.emplace(loop_, [this, copy, seat, budget, answer = std::move(answer)](
                             const std::stop_token& stop, const Task::Deliver& deliver) {
        const Progress report = [&](const Analysis& so_far) {
            deliver([this, so_far] { latest_ = so_far; });
        };
        Result<Analysis> analysis = engine_->think(*copy, seat, budget, stop, report);
        if (analysis && analysis->lines.empty()) analysis = fail("The engine found no move.");
        deliver([this, analysis, answer] {
            task_.reset();
            latest_ = analysis ? *analysis : Analysis{};
            answer(analysis);
        });
    });
}

void Thinker::hurry() {
    if (task_) task_->hurry();
}

}  // namespace qiguan::tui
