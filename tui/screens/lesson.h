// A game's first lesson: a few small tasks on its own board.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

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
    void attempt(const std::string& typed);
    Scene scene() const;
    std::vector<Choice> choices() const;

    const GameKind& kind_;
    std::vector<LessonStep> steps_;
    std::size_t index_ = 0;
    std::unique_ptr<Game> referee_;
    std::unique_ptr<Game> view_;
    Board board_;
    Message feedback_;
    bool solved_ = false;
    bool hinted_ = false;
};

}  // namespace qiguan::tui
