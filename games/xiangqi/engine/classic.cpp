#include "games/xiangqi/engine/classic.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "games/xiangqi/engine/evaluation.h"
#include "games/xiangqi/engine/search.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/notation.h"
#include "search/fallible.h"
#include "search/helpers.h"

namespace qiguan::xiangqi {
namespace {

// A weak level errs as a person does: it looks less far, picks among the moves that look good, and now
// and then forgets that the opponent may reply.
struct Level {
    int depth;
    std::uint64_t nodes;
    std::size_t candidates;
    double temperature;   // in soldiers
    double carelessness;  // the share of moves that are chosen at a glance
};

constexpr int deepest_iteration = 60;
constexpr Level full_strength{deepest_iteration, UINT64_MAX, 1, 0, 0};
constexpr std::array<Level, highest_level> levels{{
    {1, 2'000, 6, 0.6, 0.45},
    {1, 2'000, 5, 0.45, 0.22},
    {1, 2'000, 4, 0.3, 0.08},
    {2, 4'000, 4, 0.25, 0.04},
    {3, 8'000, 4, 0.2, 0.01},
    {4, 16'000, 3, 0.13, 0},
    {6, 30'000, 2, 0.08, 0},
    {deepest_iteration, 100'000, 1, 0, 0},
    {deepest_iteration, 500'000, 1, 0, 0},
    {deepest_iteration, 2'500'000, 1, 0, 0},
}};

// Even the levels that never err choose among near-equal first moves, so that their games differ.
constexpr int varied_moves = 4;
constexpr int varied_while_pieces = 30;
constexpr std::size_t opening_candidates = 3;
constexpr double opening_temperature = 0.06;

constexpr int iterations_after_mate = 2;
constexpr int moves_to_plan_for = 30;
constexpr double winning_lead = 1.8;  // wins about three games in four
constexpr std::size_t largest_table_megabytes = 16;
constexpr std::uint64_t nodes_per_megabyte = 100'000;

Level level_for(const Budget& budget, const Position& position) {
    if (!budget.level) return full_strength;
    Level level = levels[std::clamp(*budget.level, lowest_level, highest_level) - 1];
    if (position.move_number() <= varied_moves && count(position.pieces()) >= varied_while_pieces) {
        level.candidates = std::max(level.candidates, opening_candidates);
        level.temperature = std::max(level.temperature, opening_temperature);
    }
    return level;
}

Line line_of(const RootMove& root) {
    constexpr int largest_lead = 30 * score_unit;
    Line line;
    for (const Move move : root.line) line.actions.push_back(write_iccs(move));
    line.score.lead = std::clamp(root.score, -largest_lead, largest_lead) / double{score_unit};
    line.score.expectation = search::expectation_of(*line.score.lead, winning_lead);
    if (std::abs(root.score) >= slowest_mate) {
        const int moves = (mate_score - std::abs(root.score) + 1) / 2;
        line.score.mate = root.score > 0 ? moves : -moves;
        line.score.expectation = root.score > 0 ? 1 : 0;
    }
    return line;
}

Analysis analysis_of(const Search& search, int depth, std::size_t lines, Move also) {
    Analysis analysis{.depth = depth, .nodes = search.nodes()};
    for (const RootMove& root : search.root_moves())
        if (analysis.lines.size() < lines || root.line.front() == also)
            analysis.lines.push_back(line_of(root));
    return analysis;
}

// The plies to the slowest mate among the lines that are wanted; very many unless they all are mates.
int plies_to_mate(const Search& search, std::size_t lines) {
    int plies = 0;
    for (std::size_t index = 0; index < lines; ++index)
        plies = std::max(plies, mate_score - std::abs(search.root_moves()[index].score));
    return plies;
}

class Classic final : public Engine {
public:
    Result<Analysis> think(const Game& view, Seat seat, const Budget& budget, std::stop_token stop,
                           const Progress& progress) override;

private:
    void prepare_table(const Budget& budget, const Level& level, const Position& position);
    std::uint64_t help(const History& history, const std::stop_token& stop, int number);

    std::optional<Table> table_;
    std::size_t table_megabytes_ = 0;
    int table_pieces_ = 0;
};

// The table stays warm only against the clock, where no answer has to be repeatable, and only until a
// capture has put most of what it holds out of reach.
void Classic::prepare_table(const Budget& budget, const Level& level, const Position& position) {
    const std::uint64_t nodes = std::min(level.nodes, budget.nodes.value_or(UINT64_MAX));
    const std::size_t megabytes =
        std::clamp<std::uint64_t>(nodes / nodes_per_megabyte, 1, largest_table_megabytes);
    const int pieces = count(position.pieces());
    if (megabytes != table_megabytes_)
        table_.emplace(megabytes);
    else if (nodes != UINT64_MAX || budget.depth || pieces != table_pieces_)
        table_->clear();
    table_megabytes_ = megabytes;
    table_pieces_ = pieces;
}

// A helper thread searches the same position, out of step, and is of use only through the table.
std::uint64_t Classic::help(const History& history, const std::stop_token& stop, int number) {
    search::Limiter limiter({}, stop, {}, 1);
    Search search(history, *table_, limiter);
    for (int depth = 2 + number % 2; depth <= deepest_iteration && search.deepen(depth, 1, {});)
        depth += 1 + number % 2;
    return search.nodes();
}

Result<Analysis> Classic::think(const Game& view, Seat seat, const Budget& budget, std::stop_token stop,
                                const Progress& progress) {
    const History& history = dynamic_cast<const XiangqiGame&>(view).history();
    const Position& position = history.position();
    const std::size_t move_count = legal_moves(position).size();
    if (seat != position.turn() || move_count == 0) return fail("xiangqi|There is no move to make.");

    const Level level = level_for(budget, position);
    prepare_table(budget, level, position);
    search::Limiter limiter(budget, std::move(stop), level.nodes, moves_to_plan_for);
    Search search(history, *table_, limiter);
    const Move also = read_iccs(budget.also_score).value_or(Move{});
    const std::size_t lines =
        std::min(std::max<std::size_t>(level.candidates, std::max(budget.lines, 1)), move_count);
    Random random(derive_seed(budget.seed, position.key()));

    int depth = 0;
    std::atomic<std::uint64_t> helpers_nodes = 0;
    if (random.fraction() >= level.carelessness) {
        const search::Helpers helpers(
            level.depth == deepest_iteration ? budget.threads : 1,
            [&](const std::stop_token& done, int number) { helpers_nodes += help(history, done, number); });
        const bool forced = move_count == 1 && budget.clock;
        int last_depth = forced ? 1 : level.depth;
        while (search.deepen(depth + 1, lines, also)) {
            ++depth;
            const int plies = plies_to_mate(search, lines);
            // An opponent who sees the end plays on briskly; an analyst looks for the shortest mate.
            if (budget.level && plies <= deepest_ply)
                last_depth = std::min(last_depth, depth + iterations_after_mate);
            if (plies < depth || depth == last_depth || !limiter.may_deepen(depth + 1, search.nodes())) break;
            if (progress) progress(analysis_of(search, depth, lines, also));
        }
    }

    Analysis analysis = analysis_of(search, std::max(depth, 1), lines, also);
    analysis.nodes += helpers_nodes;
    if (!analysis.lines.front().score.mate) {
        const auto unasked =
            analysis.lines.begin() + static_cast<std::ptrdiff_t>(std::min(level.candidates, lines));
        std::vector<Line> candidates(analysis.lines.begin(), unasked);
        search::choose_fallibly(candidates, level.temperature, random);
        std::ranges::move(candidates, analysis.lines.begin());
    }
    return analysis;
}

}  // namespace

EngineKind classic_engine() {
    return {"classic",
            msg("Looks ahead with alpha-beta search, and weighs material, placement, mobility and threats."),
            [](const Options&) -> std::unique_ptr<Engine> { return std::make_unique<Classic>(); }};
}

}  // namespace qiguan::xiangqi
