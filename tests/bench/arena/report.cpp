#include "tests/bench/arena/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <string_view>

#include "core/base/text.h"

namespace qiguan::arena {
namespace {

// An outside engine that got a smaller share of CPU time while it searched was slowed by other processes.
constexpr double fair_share = 0.8;

std::string_view result_word(double points) {
    return points == 1 ? "win" : points == 0 ? "loss" : "draw";
}

std::string score_line(const std::vector<GameResult>& games) {
    const auto scoring = [&](double points) {
        return std::ranges::count(games, points, &GameResult::points);
    };
    return fmt::format("+{} ={} -{}", scoring(1), scoring(0.5), scoring(0));
}

std::string elo_line(const Estimate& estimate) {
    const double low = elo_of(estimate.mean - estimate.margin());
    const double high = elo_of(estimate.mean + estimate.margin());
    if (std::isinf(high - low))
        return fmt::format("{:+.0f}, between {:+.0f} and {:+.0f}", elo_of(estimate.mean), low, high);
    return fmt::format("{:+.0f} +/- {:.0f}", elo_of(estimate.mean), (high - low) / 2);
}

std::string endings_line(const std::vector<GameResult>& games) {
    std::map<std::string, int> counts;
    for (const GameResult& game : games)
        ++counts[fmt::format("{} by {}", result_word(game.points), game.reason)];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [ending, count] : counts) parts.push_back(fmt::format("{} {}", ending, count));
    return join(parts, ", ");
}

std::string cpu_line(const EngineConfig& engine_config, const std::vector<GameResult>& games,
                     std::size_t side) {
    Usage total;
    for (const GameResult& game : games) {
        const Usage& usage = game.usage[side];
        total = {total.cpu + usage.cpu, total.wall + usage.wall, total.searches + usage.searches};
    }
    std::string line =
        fmt::format("CPU      {:.1f} s, {:.1f} ms a move: {}\n", total.cpu.count(),
                    1000 * total.cpu.count() / std::max(total.searches, 1), engine_config.text);
    const SearchLimits& limits = engine_config.limits;
    const bool told_time =
        limits.clock ||
        (limits.move_time && (engine_config.own_limits || engine_config.name.starts_with("uc")));
    if (!engine_config.command.empty() && told_time && total.cpu < total.wall * fair_share)
        line += fmt::format(
            "         It ran for {:.0f}% of its thinking time. If it goes by the wall clock, "
            "the busy machine weakened it.\n",
            100 * (total.cpu / total.wall));
    return line;
}

std::string sprt_line(const SprtBounds& bounds, const Estimate& estimate) {
    const double ratio = log_likelihood_ratio(estimate, bounds);
    const char* verdict = ratio >= llr_bound ? "passed" : ratio <= -llr_bound ? "failed" : "undecided";
    return fmt::format("{} for Elo {:g} against {:g}, LLR {:+.2f} of {:.2f}", verdict, bounds.better,
                       bounds.worse, ratio, llr_bound);
}

}  // namespace

Estimate estimate_of_games(const std::vector<GameResult>& games) {
    std::vector<double> points;
    points.reserve(games.size());
    for (const GameResult& game : games) points.push_back(game.points);
    return estimate_of(points);
}

std::string progress_line(const ArenaConfig& config, const std::vector<GameResult>& games) {
    const GameResult& game = games.back();
    std::string line = fmt::format("{:4}  {:<14} {} by {} after {} plies", games.size(), score_line(games),
                                   result_word(game.points), game.reason, game.actions.size());
    if (config.sprt)
        line += fmt::format(", LLR {:+.2f}", log_likelihood_ratio(estimate_of_games(games), *config.sprt));
    return line;
}

std::string summary(const ArenaConfig& config, const std::vector<GameResult>& games) {
    const Estimate estimate = estimate_of_games(games);
    std::string text = fmt::format("Match    {}\n", config.signature);
    text += fmt::format("Games    {}: {}\n", games.size(), score_line(games));
    text += fmt::format("Score    {:.1f}% +/- {:.1f}%\n", 100 * estimate.mean, 100 * estimate.margin());
    text += fmt::format("Elo      {} (95%)\n", elo_line(estimate));
    text += fmt::format("Endings  {}\n", endings_line(games));
    for (std::size_t side = 0; side < config.engines.size(); ++side)
        text += cpu_line(config.engines[side], games, side);
    if (config.sprt) text += fmt::format("SPRT     {}\n", sprt_line(*config.sprt, estimate));
    return text;
}

}  // namespace qiguan::arena
