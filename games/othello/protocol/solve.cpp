#include "games/othello/protocol/solve.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>

#include "games/othello/engine/engines.h"
#include "games/othello/game.h"
#include "games/othello/records/obf.h"

namespace qiguan::othello {
namespace {

struct Solution {
    std::string move;
    long score = 0;
    std::uint64_t nodes = 0;
};

Result<Solution> solve_one(Engine& engine, const Position& position, int threads) {
    if (position.is_over()) return Solution{"none", position.board.final_score()};
    const OthelloGame game(position);
    const Seat mover = game.status().turn;
    const auto analysis = engine.think(game, mover, {.threads = threads}, {}, {});
    if (!analysis) return analysis.failure();
    const PrincipalVariation& best = analysis->lines.front();
    const long score = std::lround(*best.score.lead);
    if (color_of(mover) != position.turn) return Solution{"pass", -score, analysis->nodes};
    return Solution{best.actions.front(), score, analysis->nodes};
}

}  // namespace

Result<void> solve_positions(std::string_view text, const SearchLimits& limits, LineChannel& output) {
    const auto problems = read_problems(text);
    if (!problems) return problems.failure();
    const auto engine = pattern_engine().create({});
    for (std::size_t index = 0; index < problems->size(); ++index) {
        const auto start = std::chrono::steady_clock::now();
        const auto solution = solve_one(*engine, (*problems)[index].position, limits.threads);
        if (!solution) return solution.failure();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        output.write_line(fmt::format("{} {} {:+} {} {:.3f}", index + 1, solution->move, solution->score,
                                      solution->nodes, taken.count()));
    }
    return {};
}

}  // namespace qiguan::othello
