// Chooses the next problem, and keeps the player's progress.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/puzzles/problem_book.h"
#include "core/puzzles/puzzle_set.h"

namespace qiguan {

struct CoursePlan {
    enum class Mode : std::uint8_t {
        rated,     // new puzzles near the player's rating, in turn with those that are due
        daily,     // the day's puzzle, and then rated ones
        due,       // failed puzzles and own mistakes whose day has come
        mistakes,  // the player's own, not yet solved
        book,
    };

    Mode mode = Mode::rated;
    std::string theme;                        // of rated puzzles; empty for all
    std::shared_ptr<const ProblemBook> book;  // for Mode::book
    std::optional<std::size_t> first;         // in the book or the built-in set
    std::uint64_t seed = 0;
};

class Course {
public:
    // Without `keeps_progress` it touches no file. `on_trouble` hears of a database that cannot be used; the
    // course then goes on with what it remembers.
    Course(const GameKind& kind, CoursePlan plan, bool keeps_progress, OnDamage on_trouble);

    const GameKind& kind() const { return kind_; }
    const CoursePlan& plan() const { return plan_; }
    const PuzzleSet& set() const { return set_; }
    const PuzzleProgress& progress() const { return progress_; }
    // Reads what other courses have stored.
    void refresh();
    // What the modes of those names would offer now. Only a course of either mode knows the own mistakes.
    std::size_t due_count(int day) const;
    std::size_t mistake_count(int day) const;

    // Nothing when the course is over. A book's problem that cannot be read is an error, and is passed.
    Result<std::optional<Problem>> next(int day);
    // Of the problem that `next` gave last.
    std::size_t book_index() const { return book_index_; }
    bool is_daily() const { return is_daily_; }
    void record(const Puzzle& puzzle, PuzzleResult::Kind result, int day);

private:
    bool wants_mistake(const Problem& problem, int day) const;
    const PuzzleSet::Entry* next_due(int day) const;
    const PuzzleSet::Entry* next_rated();
    const PuzzleSet::Entry* next_built_in(int day);
    std::optional<std::size_t> next_in_book() const;

    const GameKind& kind_;
    CoursePlan plan_;
    bool keeps_progress_;
    OnDamage on_trouble_;
    PuzzleSet set_;
    PuzzleProgress progress_;
    std::vector<Problem> mistakes_;
    Random random_;
    std::set<std::string, std::less<>> met_;  // in this course
    std::size_t given_ = 0;
    std::size_t book_index_ = 0;
    bool is_daily_ = false;
};

}  // namespace qiguan
