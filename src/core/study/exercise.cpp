#include "core/study/exercise.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/text.h"

namespace qiguan {

Result<Exercise> Exercise::begin(const GameKind& kind, const LessonStep& step) {
    auto referee = new_game(kind, step.setup);
    auto view = referee ? new_game(kind, step.setup, step.seat) : referee.failure();
    if (!view) return view.failure();
    Exercise exercise(step);
    exercise.referee_ = *std::move(referee);
    exercise.view_ = *std::move(view);
    for (const std::string& action : step.prelude)
        if (const auto played = exercise.play(next_to_act(exercise.referee_->status()), {action}); !played)
            return played.failure();
    return exercise;
}

Result<MoveInfo> Exercise::play(Seat seat, const Action& action) {
    if (action.kind == Action::Kind::note) return view_->apply(seat, action.text);
    const auto event = referee_->judge(seat, action.text);
    const auto applied = event ? referee_->apply(seat, event->referee) : event.failure();
    return applied ? view_->apply(seat, event->heard[step_->seat]) : applied.failure();
}

Result<MoveInfo> Exercise::attempt(std::string_view typed) {
    const auto action = view_->parse(step_->seat, typed);
    if (!action) return action.failure();
    const auto is_meant = [&](const std::string& answer) {
        const auto meant = view_->parse(step_->seat, answer);
        return meant && (step_->takes_any_alike
                             ? split_first_word(meant->text).first == split_first_word(action->text).first
                             : meant->text == action->text);
    };
    if (std::ranges::none_of(step_->answers, is_meant))
        return fail("That is allowed, but it is not the task. Press i for a hint.");
    return play(step_->seat, *action);
}

}  // namespace qiguan
