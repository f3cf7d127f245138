// One step of a lesson on its board: sets it up, and tells a right answer from a wrong one.
#pragma once

#include <memory>
#include <string_view>

#include "core/game/game_kind.h"

namespace qiguan {

class Exercise {
public:
    // The step must outlive it.
    static Result<Exercise> begin(const GameKind& kind, const LessonStep& step);

    // The pupil's copy of the game.
    const Game& view() const { return *view_; }
    // Plays what was typed or picked if it solves the step, and otherwise says why not.
    Result<MoveInfo> attempt(std::string_view typed);

private:
    explicit Exercise(const LessonStep& step) : step_(&step) {}

    Result<MoveInfo> play(Seat seat, const Action& action);

    const LessonStep* step_;
    std::unique_ptr<Game> referee_;
    std::unique_ptr<Game> view_;
};

}  // namespace qiguan
