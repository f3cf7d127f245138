#include "core/puzzles/course.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace qiguan {
namespace {

// A rated puzzle is drawn from this far around a point a little below the player's rating, so that they solve
// more than they fail.
constexpr int puzzle_rating_spread = 150;
constexpr int puzzle_rating_ease = 75;

}  // namespace

Course::Course(const GameKind& kind, CoursePlan plan, bool keeps_progress, OnDamage on_trouble)
    : kind_(kind),
      plan_(std::move(plan)),
      keeps_progress_(keeps_progress),
      on_trouble_(std::move(on_trouble)),
      set_(kind.puzzles->rows()),
      random_(plan_.seed) {
    refresh();
}

void Course::refresh() {
    if (!keeps_progress_) return;
    auto progress = read_puzzle_progress(kind_, on_trouble_);
    if (!progress) return on_trouble_(progress.error());
    progress_ = *std::move(progress);
    if (plan_.mode != CoursePlan::Mode::due && plan_.mode != CoursePlan::Mode::mistakes) return;
    auto mistakes = own_mistakes(kind_, on_trouble_);
    if (!mistakes) return on_trouble_(mistakes.error());
    mistakes_ = *std::move(mistakes);
}

bool Course::wants_mistake(const Problem& problem, int day) const {
    return !progress_.is_solved(problem.puzzle.id) || progress_.is_due(problem.puzzle.id, day);
}

std::size_t Course::due_count(int day) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(
            set_.entries(), [&](const PuzzleSet::Entry& entry) { return progress_.is_due(entry.id, day); }) +
        std::ranges::count_if(
            mistakes_, [&](const Problem& problem) { return progress_.is_due(problem.puzzle.id, day); }));
}

std::size_t Course::mistake_count(int day) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        mistakes_, [&](const Problem& problem) { return wants_mistake(problem, day); }));
}

const PuzzleSet::Entry* Course::next_due(int day) const {
    for (const PuzzleSet::Entry& entry : set_.entries())
        if (progress_.is_due(entry.id, day) && !met_.contains(entry.id) && entry.has_theme(plan_.theme))
            return &entry;
    return nullptr;
}

// Once the new ones are used up, the old ones come round again.
const PuzzleSet::Entry* Course::next_rated() {
    const int target = static_cast<int>(std::lround(progress_.rating.value)) - puzzle_rating_ease;
    const PuzzleSet::Entry* best = nullptr;
    std::tuple<bool, int, std::uint64_t> lowest;
    for (const PuzzleSet::Entry& entry : set_.entries()) {
        if (met_.contains(entry.id) || !entry.has_theme(plan_.theme)) continue;
        const std::tuple cost{progress_.puzzles.contains(entry.id),
                              std::abs(entry.rating - target) / puzzle_rating_spread, random_.next()};
        if (best && lowest < cost) continue;
        best = &entry;
        lowest = cost;
    }
    return best;
}

const PuzzleSet::Entry* Course::next_built_in(int day) {
    using enum CoursePlan::Mode;
    if (plan_.mode == mistakes) return nullptr;
    if (given_ == 1 && plan_.first)
        return *plan_.first < set_.entries().size() ? &set_.entries()[*plan_.first] : nullptr;
    if (is_daily_) return set_.daily(day);
    const PuzzleSet::Entry* returning = plan_.mode == due || given_ % 2 == 1 ? next_due(day) : nullptr;
    return returning || plan_.mode == due ? returning : next_rated();
}

// A book opens at its first unsolved problem, or at its first if all are solved, and then goes on in order.
// One that cannot be read is never solved, and must not bar the way to the rest.
std::optional<std::size_t> Course::next_in_book() const {
    const ProblemBook& book = *plan_.book;
    if (given_ > 1) return book_index_ + 1 < book.size() ? std::optional(book_index_ + 1) : std::nullopt;
    if (plan_.first) return plan_.first;
    std::optional<std::size_t> opening;
    Message passed_over;
    for (std::size_t index = 0; index < book.size(); ++index) {
        const auto problem = book.read(index);
        if (!problem && passed_over.empty()) passed_over = problem.error();
        if (!problem) continue;
        const bool is_solved = progress_.is_solved(problem->puzzle.id);
        if (!opening || !is_solved) opening = index;
        if (!is_solved) break;
    }
    if (opening && !passed_over.empty()) on_trouble_(passed_over);
    return opening.value_or(0);
}

Result<std::optional<Problem>> Course::next(int day) {
    is_daily_ = ++given_ == 1 && plan_.mode == CoursePlan::Mode::daily;
    const auto given = [](Result<Problem> problem) -> Result<std::optional<Problem>> {
        if (!problem) return problem.failure();
        return *std::move(problem);
    };
    if (plan_.mode == CoursePlan::Mode::book) {
        const std::optional<std::size_t> index = next_in_book();
        if (!index) return std::nullopt;
        book_index_ = *index;
        return given(plan_.book->read(*index));
    }
    if (const PuzzleSet::Entry* entry = next_built_in(day)) {
        met_.emplace(entry->id);
        auto puzzle = read_puzzle_row(entry->row);
        return given(puzzle ? problem_of(kind_, *std::move(puzzle)) : puzzle.failure());
    }
    for (const Problem& problem : mistakes_)
        if ((plan_.mode == CoursePlan::Mode::due ? progress_.is_due(problem.puzzle.id, day)
                                                 : wants_mistake(problem, day)) &&
            met_.insert(problem.puzzle.id).second)
            return problem;
    return std::nullopt;
}

void Course::record(const Puzzle& puzzle, PuzzleResult::Kind result, int day) {
    const PuzzleResult dated{result, day, is_daily_};
    progress_.add(puzzle, dated);
    if (!keeps_progress_) return;
    auto stored = store_puzzle_result(kind_, puzzle, dated, on_trouble_);
    if (!stored) return on_trouble_(msg("This result was not saved. {0}", stored.error()));
    progress_ = *std::move(stored);
}

}  // namespace qiguan
