// The arena plays two engines against each other and measures the difference. See docs/dev/benchmarks.md.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>
#include <utility>
#include <vector>

#include "games/catalog.h"
#include "tests/bench/arena/failure.h"
#include "tests/bench/arena/game_runner.h"
#include "tests/bench/arena/report.h"
#include "tests/bench/arena/staircase.h"

namespace qiguan::arena {
namespace {

bool is_finished(const ArenaConfig& config, const std::vector<GameResult>& games) {
    if (std::ssize(games) >= config.games) return true;
    return config.sprt && std::abs(log_likelihood_ratio(estimate_of_games(games), *config.sprt)) >= llr_bound;
}

Result<void> run_match(const ArenaConfig& config) {
    const auto openings = read_openings(config);
    if (!openings) return openings.failure();
    const auto players = make_players(config);
    if (!players) return players.failure();

    auto games = resume_results(config);
    if (!games) return games.failure();
    while (!is_finished(config, *games)) {
        const int index = static_cast<int>(games->size());
        const auto game =
            config.staircase
                ? play_at_handicap(config, *players, handicaps_of(*config.staircase, *games).back(), index)
                : play_game(config, *players, (*openings)[index / 2 % openings->size()], index);
        if (!game) return failure_of("game {}: {}", index + 1, game.error().english());
        if (const auto kept = append_result(config, index, *game); !kept) return kept.failure();
        games->push_back(*game);
        if (!config.quiet) fmt::print(stderr, "{}\n", progress_line(config, *games));
    }
    fmt::print("{}", summary(config, *games));
    if (config.staircase) fmt::print("{}", staircase_summary(*config.staircase, *games));
    return {};
}

}  // namespace
}  // namespace qiguan::arena

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    const std::vector<std::string_view> arguments(words + 1, words + count);
    if (arguments.empty() || std::ranges::count(arguments, "--help") > 0) {
        fmt::print("{}", arena::usage());
        return arguments.empty() ? 2 : 0;
    }
    const auto config = arena::read_arena_config(catalog(), arguments);
    const auto played = config ? arena::run_match(*config) : config.failure();
    if (played) return 0;
    fmt::print(stderr, "arena: {}\n", played.error().english());
    return config ? 1 : 2;
}
