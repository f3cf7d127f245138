#include "games/xiangqi/engine/iterative_deepening.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/rules/movegen.h"
#include "search/helper_threads.h"
#include "search/softmax_choice.h"

namespace qiguan::xiangqi {
namespace {

// Even the levels that never err choose among near-equal first moves, so that their games differ.
constexpr int varied_moves = 4;
constexpr int varied_while_pieces = 30;
constexpr std::size_t opening_candidates = 3;
constexpr double opening_temperature = 0.06;

constexpr int iterations_after_mate = 2;
constexpr double most_clock_shares = 4;  // in shares of the clock
constexpr double nominal_nodes_per_second = 1'000'000;
constexpr std::uint64_t nodes_per_megabyte = 100'000;

void vary_opening(Level& level, const Position& position) {
    if (position.move_number() > varied_moves || count(position.pieces()) < varied_while_pieces) return;
    level.candidates = std::max(level.candidates, opening_candidates);
    level.temperature = std::max(level.temperature, opening_temperature);
}

PrincipalVariation line_of(const RootMove& root, double winning_lead) {
    constexpr int largest_lead = 30 * score_unit;
    PrincipalVariation line;
    for (const Move move : root.line) line.actions.push_back(write_iccs(move));
    line.score.lead = std::clamp(root.score, -largest_lead, largest_lead) / double{score_unit};
    line.score.expectation = search::expectation_of(*line.score.lead, winning_lead);
    if (is_mate(root.score)) {
        const int moves = (mate_score - std::abs(root.score) + 1) / 2;
        line.score.mate = root.score > 0 ? moves : -moves;
        line.score.expectation = root.score > 0 ? 1 : 0;
    }
    return line;
}

// The distance to the slowest mate among the first `lines` and `also`. It is huge unless all are mates.
int plies_to_mate(const Search& search, std::size_t lines, Move also) {
    int plies = 0;
    for (std::size_t index = 0; index < search.root_moves().size(); ++index)
        if (const RootMove& root = search.root_moves()[index]; index < lines || root.line.front() == also)
            plies = std::max(plies, mate_score - std::abs(root.score));
    return plies;
}

// Scales the time for this move: more if the other moves took many nodes to refute, or the score is falling.
double time_factor(const Search& search, int earlier_score) {
    const RootMove& best = search.root_moves().front();
    std::uint64_t nodes = 1;
    for (const RootMove& root : search.root_moves()) nodes += root.nodes;
    const double rivals = 1 - static_cast<double>(best.nodes) / static_cast<double>(nodes);
    const double fall = std::clamp((earlier_score - best.score) / double{score_unit}, -0.1, 0.5);
    return (0.75 + 1.75 * rivals) * (1 + fall);
}

void choose(std::vector<PrincipalVariation>& lines, const Level& level, Random& random) {
    if (lines.front().score.mate) return;
    const auto offered = std::span(lines).first(std::min(level.candidates, lines.size()));
    std::vector<PrincipalVariation> candidates(offered.begin(), offered.end());
    search::softmax_choice(candidates, level.temperature, random);
    std::ranges::move(candidates, lines.begin());
}

}  // namespace

struct SearchEngine::SearchGoal {
    std::size_t lines;
    Move also;
    int depth;
    bool stop_at_mate;  // an opponent moves soon after finding a mate; analysis looks for the shortest
};

Result<Analysis> SearchEngine::think(const Game& view, Seat seat, const SearchLimits& asked,
                                     std::stop_token stop, const Progress& progress) {
    const SearchLimits limits = asked.at_speed(nominal_nodes_per_second);
    const History& history = dynamic_cast<const XiangqiGame&>(view).history();
    const Position& position = history.position();
    const std::size_t move_count = legal_moves(position).size();
    if (color_of(seat) != position.turn() || move_count == 0)
        return fail("xiangqi|There is no move to make.");

    Random random(derive_seed(limits.seed, position.key()));
    Level level =
        limits.level ? params_.levels[std::clamp(*limits.level, lowest_level, highest_level) - 1] : Level{};
    if (limits.level) vary_opening(level, position);

    SearchGoal goal{
        .lines = std::min(std::max<std::size_t>(level.candidates, std::max(limits.lines, 1)), move_count),
        .also = read_iccs(limits.also_score).value_or(Move{}),
        .depth = level.depth,
        .stop_at_mate = limits.level.has_value()};
    if (move_count == 1 && limits.clock) goal.depth = 1;

    search::Limiter limiter(limits, std::move(stop), level.nodes, moves_to_plan_for);
    if (params_.adapts_time) limiter.allow_shares(most_clock_shares);
    const std::uint64_t nodes = std::min(level.nodes, limits.nodes.value_or(UINT64_MAX));
    const int threads = goal.depth == deepest_iteration ? std::max(limits.threads, 1) : 1;
    const auto ready = prepare({position, std::max<std::size_t>(nodes / nodes_per_megabyte, 1),
                                nodes != UINT64_MAX || limits.depth, limits.hash_megabytes});
    if (!ready) return ready.failure();
    const auto search = make_search(history, limiter);
    const auto group = threads > 1 && params_.uses_abdada ? std::make_unique<ThreadGroup>() : nullptr;
    search->join_group(group.get());
    search->list_root_moves();

    int depth = 0;
    std::atomic<std::uint64_t> helpers_nodes = 0;
    if (random.fraction() >= level.blunder_rate) {
        const search::HelperThreads helpers(threads, [&](const std::stop_token& done, int thread) {
            helpers_nodes += run_helper(history, done, thread, goal, group.get());
        });
        depth = iterate(*search, limiter, goal, progress);
    }
    Analysis analysis = analysis_of(*search, std::max(depth, 1), goal);
    analysis.nodes += helpers_nodes;
    choose(analysis.lines, level, random);
    return analysis;
}

// Returns the last depth that was finished.
int SearchEngine::iterate(Search& search, search::Limiter& limiter, const SearchGoal& goal,
                          const Progress& progress) const {
    int depth = 0;
    int last_depth = goal.depth;
    int recent_score = search.root_moves().front().score;
    while (search.deepen(depth + 1, goal.lines, goal.also)) {
        ++depth;
        const int plies = plies_to_mate(search, goal.lines, goal.also);
        if (goal.stop_at_mate && plies <= deepest_ply)
            last_depth = std::min(last_depth, depth + iterations_after_mate);
        const double factor = params_.adapts_time ? time_factor(search, recent_score) : 1;
        recent_score = (2 * recent_score + search.root_moves().front().score) / 3;
        if (plies < depth || depth == last_depth || !limiter.may_deepen(depth + 1, search.nodes(), factor))
            break;
        if (progress) progress(analysis_of(search, depth, goal));
    }
    return depth;
}

// Runs a helper thread and returns its node count. Without ABDADA, odd helpers skip every other depth, and
// contribute only through the transposition table.
std::uint64_t SearchEngine::run_helper(const History& history, const std::stop_token& stop, int thread,
                                       const SearchGoal& goal, ThreadGroup* group) {
    search::Limiter limiter({}, stop, {}, 1);
    const auto search = make_search(history, limiter);
    search->join_group(group);
    search->list_root_moves();
    const int stride = group != nullptr ? 1 : 1 + thread % 2;
    for (int depth = 1 + stride; depth <= deepest_iteration && search->deepen(depth, goal.lines, goal.also);)
        depth += stride;
    return search->nodes();
}

Analysis SearchEngine::analysis_of(const Search& search, int depth, const SearchGoal& goal) const {
    Analysis analysis{.depth = depth, .nodes = search.nodes()};
    for (const RootMove& root : search.root_moves())
        if (analysis.lines.size() < goal.lines || root.line.front() == goal.also)
            analysis.lines.push_back(line_of(root, params_.winning_lead));
    return analysis;
}

}  // namespace qiguan::xiangqi
