#include "games/junqi/two/engine/strategist.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "core/base/random.h"
#include "games/junqi/two/engine/dark_search.h"
#include "games/junqi/two/engine/draws.h"
#include "games/junqi/two/engine/engine_base.h"
#include "games/junqi/two/engine/layouts.h"
#include "games/junqi/two/engine/open_search.h"
#include "games/junqi/two/rules/notation.h"
#include "search/softmax_choice.h"

namespace qiguan::junqi {
namespace {

struct Level {
    std::uint64_t nodes;
    double temperature;  // in points
};

constexpr std::array<Level, highest_level> levels{{{1, 24},
                                                   {1, 13},
                                                   {1, 8},
                                                   {300, 4.8},
                                                   {1'000, 3},
                                                   {2'000, 1.1},
                                                   {2'500, 0},
                                                   {20'000, 0},
                                                   {160'000, 0},
                                                   {2'000'000, 0}}};

constexpr int moves_to_plan_for = 50;
// Only to size the hash table and the number of samples.
constexpr std::uint64_t nodes_per_millisecond = 2000;
constexpr std::uint64_t nodes_per_megabyte = 200'000;
constexpr std::uint64_t most_megabytes = 32;
// In points. A dark layout must also be hard to guess.
constexpr float open_layout_temperature = 2;
constexpr float dark_layout_temperature = 5;

std::optional<std::uint64_t> expected_nodes(const SearchLimits& limits, const std::optional<Level>& level,
                                            const search::Limiter& limiter) {
    std::uint64_t nodes = std::min(limits.nodes.value_or(UINT64_MAX), level ? level->nodes : UINT64_MAX);
    if (const auto time = limiter.time_allowed())
        nodes = std::min<std::uint64_t>(nodes, time->count() * nodes_per_millisecond);
    return nodes == UINT64_MAX ? std::nullopt : std::optional(nodes);
}

RootMoves search_root(const SearchRequest& request) {
    if (request.state.deductions()) return search_dark(request);
    TranspositionTable table(std::clamp<std::uint64_t>(
        request.nodes.value_or(UINT64_MAX) / nodes_per_megabyte, 1, most_megabytes));
    return search_open(request, table);
}

class Strategist final : public EngineBase {
    Layout arrange(const Rules& rules, Random& random) const override {
        return sample_layout(built_in_network(rules.mode), rules,
                             rules.mode == Mode::dark ? dark_layout_temperature : open_layout_temperature,
                             random);
    }

    Analysis choose(const State& state, const SearchLimits& limits, std::stop_token stop,
                    const Progress& progress) override {
        std::optional<Level> level;
        if (limits.level) level = levels[std::clamp(*limits.level, lowest_level, highest_level) - 1];
        const double temperature = level ? level->temperature : 0;
        search::Limiter limiter(limits, std::move(stop), level ? std::optional(level->nodes) : std::nullopt,
                                moves_to_plan_for);
        const auto also_score = read_move(limits.also_score);
        const auto lines = static_cast<std::size_t>(std::max(limits.lines, 1));
        const SearchRequest request{.state = state,
                                    .network = built_in_network(state.rules().mode),
                                    .limiter = limiter,
                                    .lines = temperature > 0 ? max_moves : lines,
                                    .also_score = also_score ? *also_score : no_move,
                                    .threads = limits.threads,
                                    .seed = derive_seed(limits.seed, state.position().key()),
                                    .nodes = expected_nodes(limits, level, limiter),
                                    .contempt = limits.analysing ? 0 : playing_contempt,
                                    .progress = progress};
        Analysis analysis = request.analysis_of(search_root(request));

        Random random(request.seed);
        search::softmax_choice(analysis.lines, temperature, random);
        const auto extra =
            analysis.lines.begin() + static_cast<std::ptrdiff_t>(std::min(lines, analysis.lines.size()));
        analysis.lines.erase(std::remove_if(extra, analysis.lines.end(),
                                            [&](const PrincipalVariation& line) {
                                                return line.actions.front() != limits.also_score;
                                            }),
                             analysis.lines.end());
        return analysis;
    }
};

}  // namespace

EngineKind strategist_engine() {
    return {
        .id = "strategist",
        .title = msg("engine|strategist"),
        .description = msg("Searches ahead in every mode. It weighs each flip by its chances, and reasons "
                           "about hidden pieces without ever seeing them."),
        .create = [](const Options&) -> std::unique_ptr<Engine> { return std::make_unique<Strategist>(); }};
}

}  // namespace qiguan::junqi
