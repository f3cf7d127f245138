// A session of puzzles: takes the player's moves and requests, and puts what happens into words. The puzzle
// screen and plain mode are two views of it.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/os/task.h"
#include "core/puzzles/attempt.h"
#include "core/puzzles/course.h"
#include "tui/coach/hint.h"
#include "tui/context.h"
#include "tui/terminal/style.h"

namespace qiguan::tui {

class Trainer {
public:
    // `on_change` is called when a search has ended.
    Trainer(Context& context, const GameKind& kind, CoursePlan plan, std::function<void()> on_change = {});

    // False when there is none left. An error leaves the present puzzle, if any, as it is.
    Result<bool> next();
    // Starts the present puzzle afresh. Its result stands.
    void restart();
    Result<void> try_move(std::string_view typed);
    Result<void> give_hint();
    void retry();
    void give_up();
    // For the view, which sets the pace.
    void play_queued_move();

    const GameKind& kind() const { return course_.kind(); }
    const Course& course() const { return course_; }
    bool has_puzzle() const { return attempt_.has_value(); }
    const Attempt& attempt() const { return *attempt_; }
    bool is_searching() const { return search_.has_value(); }
    bool awaits_move() const;
    bool is_over() const;

    // "Daily puzzle", "Problem 3 of 70"
    Message heading() const;
    // Whose move it is, and what to do.
    std::vector<Message> task() const;
    const std::vector<Point>& marked() const { return task_.marked; }
    // The coach's latest words.
    const std::vector<Message>& comment() const { return comment_; }
    Foreground comment_colour() const { return comment_colour_; }
    // The points that the reason for a wrong move speaks of.
    const std::vector<Point>& faulted() const { return faulted_; }
    const std::optional<Hint>& hint() const { return hint_; }
    // Once it is over: the difficulty, the themes and the source.
    std::vector<Message> details() const;
    // "Your puzzle rating: 1240 (+18)"
    Message standing() const;
    // Why there is no further puzzle.
    Message farewell() const;
    // The latest trouble with the database, which is told once.
    Message take_trouble();

    Message move_name(const Ply& ply) const;
    // The puzzle's position, with the moves on the board and then the solution.
    Record record() const;

private:
    void begin(Attempt attempt);
    void hear(const std::string& action, const Result<PuzzleRuling>& ruling);
    void conclude();
    void count(PuzzleResult::Kind result);
    void say(Foreground colour, std::vector<Message> sentences);
    template <class Answer, class Hear>
    void search(Attempt::Job<Answer> job, const Hear& hear);

    Context& context_;
    std::function<void()> on_change_;
    Message trouble_;
    Course course_;
    std::optional<Attempt> attempt_;
    PuzzleTask task_;
    std::vector<Message> comment_;
    Foreground comment_colour_ = Foreground::plain;
    std::vector<Point> faulted_;
    std::optional<Hint> hint_;
    bool told_theme_ = false;
    bool was_helped_ = false;
    bool is_counted_ = false;  // the first failure or success decides
    long rating_change_ = 0;
    std::optional<Task> search_;  // last, so that it stops first
};

}  // namespace qiguan::tui
