#include "games/othello/engine/iterative_deepening.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <stop_token>
#include <utility>

#include "games/othello/engine/root.h"
#include "games/othello/rules/notation.h"
#include "search/headroom.h"
#include "search/helper_threads.h"
#include "search/softmax_choice.h"

namespace qiguan::othello {
namespace {

// The last moves are solved instantly, so they need no share of the clock.
constexpr int free_empties = 12;
constexpr int fewest_moves_planned = 3;
constexpr double most_clock_shares = 2.5;
constexpr double nominal_nodes_per_second = 8'000'000;

// On a clock, a best move that has just changed gets more time, and one that has long stood gets less. A
// search that has reached the end of the game gets all that it may, since solving ends every doubt.
double patience(const Root& root) {
    if (root.solves_next()) return std::numeric_limits<double>::infinity();
    constexpr double least = 0.55;
    constexpr double after_a_change = 1.6;
    constexpr double decay = 0.72;
    return least + after_a_change * std::pow(decay, root.steady_rounds());
}

// Roughly the most nodes that a search can take, which only sizes the tables.
double expected_nodes(const SearchLimits& limits, std::uint64_t level_nodes, std::optional<Milliseconds> time,
                      int empties) {
    constexpr double nodes_per_millisecond = 10'000;
    constexpr double nodes_at_no_depth = 100;
    constexpr double growth_per_ply = 1.6;
    constexpr double solver_sparseness = 4;  // it stores so many times fewer of its nodes
    double nodes = std::min<double>(std::exp2(empties) / solver_sparseness,
                                    std::min(level_nodes, limits.nodes.value_or(UINT64_MAX)));
    if (time) nodes = std::min(nodes, time->count() * nodes_per_millisecond * limits.threads);
    if (limits.depth) nodes = std::min(nodes, nodes_at_no_depth * std::pow(growth_per_ply, *limits.depth));
    return nodes;
}

// For each of the two tables. One that is larger than a search can fill only costs time, in clearing and in
// cache misses. The opponent, hints and analysis each have their own, so each takes little of the machine.
std::size_t table_megabytes(double nodes, std::size_t hash_megabytes) {
    constexpr double nodes_per_megabyte = 500'000;
    constexpr std::size_t share_of_memory = 64;
    constexpr std::size_t least_limit = 8;
    constexpr std::size_t most_limit = 1024;
    const std::size_t limit =
        hash_megabytes > 0
            ? std::max<std::size_t>(hash_megabytes / 2, 1)
            : std::clamp((search::physical_memory() >> 20) / share_of_memory, least_limit, most_limit);
    const auto wanted = static_cast<std::size_t>(std::clamp<double>(nodes / nodes_per_megabyte, 1, limit));
    return std::min(std::bit_ceil(wanted), std::bit_floor(limit));
}

class SearchEngine final : public Engine {
public:
    SearchEngine(const Levels& levels, MakeSearcher make_searcher)
        : levels_(levels), make_searcher_(std::move(make_searcher)) {}

    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& asked, std::stop_token stop,
                           const Progress& progress) override {
        const SearchLimits limits = asked.at_speed(nominal_nodes_per_second);
        const auto to_move = board_to_move(view, seat);
        if (!to_move) return to_move.failure();
        const Board board = *to_move;
        const int empties = count(board.empty());

        Level level{square_count, UINT64_MAX, 0};
        if (limits.level) level = levels_[std::clamp(*limits.level, lowest_level, highest_level) - 1];
        search::Limiter limiter(limits, std::move(stop), level.nodes,
                                std::max((empties - free_empties) / 2, fewest_moves_planned));
        limiter.allow_shares(most_clock_shares);
        const double nodes = expected_nodes(limits, level.nodes, limiter.time_allowed(), empties);
        prepare_tables(table_megabytes(nodes, limits.hash_megabytes), limiter.time_allowed().has_value(),
                       empties, limits.analysing && !limits.nodes);

        Random random(limits.seed);
        if (random.fraction() >= level.mistake_rate) level.temperature = 0;
        const Root::Goal goal{level.temperature > 0 ? square_count : std::max(limits.lines, 1),
                              parse_square(limits.also_score).value_or(Square::none)};
        tables_.shared = limits.threads > 1;
        if (tables_.shared) tables_.claims.clear();
        // ABDADA works best when all threads order the root moves alike.
        const Random order(random.next());
        NodeCounter counter(limiter);
        const auto searcher = make_searcher_(tables_, counter);
        if (!searcher) return searcher.failure();
        Root root(board, goal, **searcher, counter, order);
        std::atomic<std::uint64_t> helper_nodes = 0;
        const auto analysis = [&] {
            return Analysis{.lines = root.lines(),
                            .depth = root.horizon(),
                            .confidence = root.confidence(),
                            .nodes = counter.nodes() + helper_nodes};
        };
        {
            const search::HelperThreads helpers(limits.threads,
                                                [&](const std::stop_token& done, int /*number*/) {
                                                    helper_nodes += run_helper(board, goal, done, order);
                                                });
            // On a clock, play a forced move quickly.
            const int deepest = limits.clock && root.move_count() == 1 ? 2 : level.depth;
            while (!root.solved() && root.depth() < deepest &&
                   limiter.may_deepen(root.depth() + 1, counter.nodes(), patience(root)) && root.deepen())
                if (progress && limiter.time_to_report()) progress(analysis());
        }
        Analysis answer = analysis();
        search::softmax_choice(answer.lines, level.temperature, random);
        return answer;
    }

private:
    // The tables are cleared for a new game, and for a move without a time limit, which must be repeatable.
    void prepare_tables(std::size_t megabytes, bool timed, int empties, bool analysing) {
        const bool starts_afresh = !analysing && (!timed || empties > last_empties_);
        if (starts_afresh || megabytes > tables_.midgame.megabytes()) {
            tables_.midgame.reset(megabytes);
            tables_.endgame.reset(megabytes);
        }
        last_empties_ = empties;
        tables_.age = 2 * (square_count - empties);
    }

    // Runs a helper thread, which contributes through the shared tables. Returns its node count.
    std::uint64_t run_helper(const Board& board, Root::Goal goal, const std::stop_token& done, Random order) {
        NodeCounter counter(done);
        const auto searcher = make_searcher_(tables_, counter);
        if (!searcher) return 0;
        Root root(board, goal, **searcher, counter, order);
        for (bool going = true; going && !root.solved();) going = root.deepen();
        return counter.nodes();
    }

    Levels levels_;
    MakeSearcher make_searcher_;
    Tables tables_;
    int last_empties_ = 0;
};

}  // namespace

Result<Board> board_to_move(const Game& view, Seat seat) {
    const auto position = parse_position(view.position());
    if (!position) return position.failure();
    if (position->turn != color_of(seat) || !position->board.moves())
        return fail("othello|{0} has no move to make.", colour_name(color_of(seat)));
    return position->board;
}

std::unique_ptr<Engine> search_engine(const Levels& levels, MakeSearcher make_searcher) {
    return std::make_unique<SearchEngine>(levels, std::move(make_searcher));
}

}  // namespace qiguan::othello
