// A game's first lesson: a few small tasks on its own board.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/study/exercise.h"
#include "tui/shell.h"
#include "tui/widgets/board.h"

namespace qiguan::tui {

class LessonScreen final : public Screen {
public:
    LessonScreen(Shell& shell, const GameKind& kind);

    void draw(Canvas& canvas) override;
    void on_key(const Key& key) override;

private:
    const LessonStep& step() const { return steps_[index_]; }
    void begin_step(std::size_t index);
    Result<void> attempt(const std::string& typed);
    void pick(const std::string& action);
    bool is_arranging() const { return exercise_->view().status().phase == Phase::setup; }
    Scene scene() const;
    std::vector<Choice> choices() const;

    const GameKind& kind_;
    std::vector<LessonStep> steps_;
    std::size_t index_ = 0;
    std::optional<Exercise> exercise_;
    Board board_;
    Message feedback_;
    bool solved_ = false;
    bool hinted_ = false;
};

}  // namespace qiguan::tui
