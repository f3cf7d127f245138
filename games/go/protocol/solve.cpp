#include "games/go/protocol/solve.h"

#include <fmt/format.h>

#include <cstddef>
#include <string>

#include "core/formats/sgf_problems.h"
#include "games/go/game.h"
#include "games/go/records/formats.h"
#include "games/go/rules/notation.h"
#include "games/go/solver/solver.h"

namespace qiguan::go {
namespace {

Result<std::string> solution_text(const Result<Record>& record, const SearchLimits& limits) {
    const auto position = record ? position_of(record->setup) : record.failure();
    if (!position) return position.failure();
    if (record->setup.position.empty())
        return fail("This is a game from the usual start, and not a problem.");
    const auto solution = solve_problem(position->board(), limits, {});
    if (!solution) return solution.failure();
    return vertex_name(solution->move, position->size()) + " " +
           (solution->goal ? goal_text(*solution->goal, position->size()) : "unproven");
}

}  // namespace

Result<void> solve_problems(std::string_view text, const SearchLimits& limits, LineChannel& output) {
    auto problems = sgf_format().open({.bytes = std::string(text), .encoding = "UTF-8"});
    if (problems && (*problems)->size() == 1)
        if (const std::string apart = sgf::problems_as_games((*problems)->text_of(0)); !apart.empty())
            problems = sgf_format().open({.bytes = apart, .encoding = "UTF-8"});
    if (!problems) return problems.failure();
    Result<void> outcome;
    for (std::size_t index = 0; index < (*problems)->size(); ++index) {
        if (const auto solution = solution_text((*problems)->read(index), limits))
            output.write_line(fmt::format("{} {}", index + 1, *solution));
        else if (outcome)
            outcome = fail("Problem {0}: {1}", index + 1, solution.error());
    }
    return outcome;
}

}  // namespace qiguan::go
