#include "tui/plain/puzzles.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "app/allowed_flags.h"
#include "app/records.h"
#include "app/select_ui.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "tui/puzzles/puzzle_menu.h"
#include "tui/puzzles/puzzle_screen.h"

namespace qiguan::app {
namespace {

// The id, the rating, the themes, the position and the solution.
void print_puzzle_row(const Puzzle& puzzle) {
    std::puts(join({puzzle.id, std::to_string(puzzle.rating), join(puzzle.themes, ","), puzzle.setup.position,
                    join(puzzle.solution, " ")},
                   "\t")
                  .c_str());
}

int list_puzzles(const GameKind& kind, const CoursePlan& plan) {
    int status = exit_success;
    const auto print = [&](const Result<Puzzle>& puzzle) {
        if (puzzle)
            print_puzzle_row(*puzzle);
        else
            status = failed(puzzle.error());
    };
    if (plan.mode == CoursePlan::Mode::rated && !plan.first) {
        const PuzzleSet set(kind.puzzles->rows());
        for (const PuzzleSet::Entry& entry : set.entries())
            if (entry.has_theme(plan.theme)) print(read_puzzle_row(entry.row));
        return status;
    }
    CoursePlan whole = plan;
    if (plan.book && !plan.first) whole.first = 0;
    Course course(kind, whole, true, [&](const Message& trouble) { status = failed(trouble); });
    for (auto problem = course.next(today()); !problem || *problem; problem = course.next(today())) {
        print(problem ? Result<Puzzle>((*problem)->puzzle) : problem.failure());
        if (plan.first || plan.mode == CoursePlan::Mode::daily) break;
    }
    return status;
}

// A refusal is wrong usage.
Result<CoursePlan> plan_from(const Arguments& arguments, const GameKind& kind) {
    using enum CoursePlan::Mode;
    const bool has_file = !arguments.file.empty();
    const bool names_one = !arguments.puzzle.empty();
    if (std::ranges::count(std::array{has_file || arguments.index, names_one, arguments.daily, arguments.due,
                                      arguments.mine, !arguments.theme.empty()},
                           true) > 1)
        return fail("Give only one of FILE or --index, --id, --theme, --daily, --due and --mine.");
    CoursePlan plan{.mode = has_file          ? book
                            : arguments.daily ? daily
                            : arguments.due   ? due
                            : arguments.mine  ? mistakes
                                              : rated,
                    .theme = arguments.theme,
                    .seed = arguments.seed.value_or(fresh_seed())};
    if (const auto theme = plan.theme.empty() ? nullptr : find_theme(kind, plan.theme); !theme)
        return theme.failure();
    if (arguments.index) plan.first = index_from(arguments);
    if (has_file || !(names_one || arguments.index)) return plan;
    const PuzzleSet set(kind.puzzles->rows());
    if (plan.first >= set.entries().size())
        return fail("There is no problem {0}: the last is {1}.", *arguments.index, set.entries().size());
    if (!names_one) return plan;
    const PuzzleSet::Entry* entry = set.find(to_lower(arguments.puzzle));
    if (!entry) return fail("{0} has no puzzle {1}.", kind.title, excerpt(arguments.puzzle));
    plan.first = static_cast<std::size_t>(entry - set.entries().data());
    return plan;
}

}  // namespace

int run_puzzles(const Arguments& arguments, tui::Context& context) {
    const auto found = find_game(context.catalog, arguments.game);
    if (!found) return misused(found.error());
    const GameKind& kind = **found;
    if (!kind.puzzles) return misused(msg("{0} has no puzzles.", kind.title));
    if (const auto heeded =
            check_flags(arguments, arguments.file.empty() ? Use::puzzles : Use::puzzles_file, {&kind});
        !heeded)
        return misused(heeded.error());
    auto plan = plan_from(arguments, kind);
    if (!plan) return misused(plan.error());
    if (!arguments.file.empty()) {
        auto book = ProblemBook::open(kind, arguments.file, arguments.encoding);
        if (!book) return failed(book.error());
        if (plan->first >= book->size()) return failed(book->read(*plan->first).error());
        plan->book = std::make_shared<const ProblemBook>(*std::move(book));
    }
    if (arguments.list) return list_puzzles(kind, *plan);
    return in_best_view(
        arguments, context,
        [&](tui::Shell& shell) {
            tui::open_puzzles(shell, &kind);
            tui::open_puzzle_screen(shell, kind, *plan);
        },
        [&] {
            const auto solved = tui::solve_puzzles_plain(context, kind, *plan);
            return solved ? exit_success : failed(solved.error());
        });
}

}  // namespace qiguan::app
