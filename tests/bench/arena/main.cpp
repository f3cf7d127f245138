// The arena plays two engines against each other and measures the difference. See docs/benchmarks.md.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "games/catalog.h"
#include "tests/bench/arena/bout.h"
#include "tests/bench/arena/report.h"
#include "tests/bench/arena/trouble.h"

namespace qiguan::arena {
namespace {

bool is_finished(const Plan& plan, const std::vector<GameResult>& games) {
    if (std::ssize(games) >= plan.games) return true;
    return plan.sprt && std::abs(evidence(estimate_of_games(games), *plan.sprt)) >= decisive_evidence;
}

Result<void> run_match(const Plan& plan) {
    const auto openings = read_openings(plan);
    if (!openings) return openings.failure();
    Players players;
    for (std::size_t side = 0; side < players.size(); ++side) {
        auto player = make_player(*plan.kind, plan.entrants[side]);
        if (!player) return trouble("{}: {}", plan.entrants[side].text, player.error().english());
        players[side] = *std::move(player);
    }

    auto games = resume_results(plan);
    if (!games) return games.failure();
    while (!is_finished(plan, *games)) {
        const int index = static_cast<int>(games->size());
        const auto game = play_bout(plan, players, (*openings)[index / 2 % openings->size()], index);
        if (!game) return trouble("game {}: {}", index + 1, game.error().english());
        if (const auto kept = append_result(plan, index, *game); !kept) return kept.failure();
        games->push_back(*game);
        if (!plan.quiet) fmt::print(stderr, "{}\n", progress_line(plan, *games));
    }
    fmt::print("{}", summary(plan, *games));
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
    const auto plan = arena::read_plan(catalog(), arguments);
    const auto played = plan ? arena::run_match(*plan) : plan.failure();
    if (played) return 0;
    fmt::print(stderr, "arena: {}\n", played.error().english());
    return plan ? 1 : 2;
}
