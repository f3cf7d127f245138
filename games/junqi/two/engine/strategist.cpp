#include "games/junqi/two/engine/strategist.h"

#include <algorithm>
#include <array>
#include <bit>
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

using Levels = std::array<Level, highest_level>;

constexpr Levels open_levels{{{1, 24},
                              {1, 13},
                              {1, 8},
                              {300, 4.8},
                              {1'000, 3},
                              {2'000, 1.1},
                              {2'500, 0},
                              {20'000, 0},
                              {160'000, 0},
                              {2'000'000, 0}}};
// A long search gains little in dark mode, so there the levels differ mostly in how often they err.
constexpr Levels dark_levels{{{1, 24},
                              {1, 17.5},
                              {1, 13},
                              {1, 9.2},
                              {1, 6.6},
                              {300, 4.4},
                              {1'000, 2.7},
                              {2'000, 1.2},
                              {2'500, 0},
                              {160'000, 0}}};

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

// What the scores of a transposition table depend on, besides the position.
struct Scoring {
    Rules rules;
    float reds_contempt = 0;

    bool operator==(const Scoring&) const = default;
};

class Strategist final : public EngineBase {
    Layout arrange(const Rules& rules, Random& random) const override {
        return sample_layout(built_in_network(rules.mode), rules,
                             rules.mode == Mode::dark ? dark_layout_temperature : open_layout_temperature,
                             random);
    }

    Analysis choose(const State& state, const SearchLimits& limits, std::stop_token stop,
                    const Progress& progress) override {
        const Levels& levels = state.rules().mode == Mode::dark ? dark_levels : open_levels;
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
        // A search of so many nodes must give the same answer whatever was searched before.
        const bool keeps_table = limiter.time_allowed() || (limits.analysing && !limits.nodes);
        Analysis analysis = request.analysis_of(search_root(request, keeps_table));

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

    RootMoves search_root(const SearchRequest& request, bool keeps_table) {
        if (request.state.deductions()) return search_dark(request);
        const std::size_t megabytes = std::bit_floor(std::clamp<std::uint64_t>(
            request.nodes.value_or(UINT64_MAX) / nodes_per_megabyte, 1, most_megabytes));
        const Scoring scoring{request.state.rules(),
                              request.state.position().turn() == red ? request.contempt : -request.contempt};
        if (std::exchange(scoring_, scoring) != scoring || table_.megabytes() != megabytes || !keeps_table)
            table_.reset(megabytes);
        return search_open(request, table_);
    }

    TranspositionTable table_;
    Scoring scoring_;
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
