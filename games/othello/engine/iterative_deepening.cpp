#include "games/othello/engine/iterative_deepening.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <optional>
#include <stop_token>
#include <utility>

#include "games/othello/engine/root.h"
#include "games/othello/rules/notation.h"
#include "search/helper_threads.h"
#include "search/softmax_choice.h"

namespace qiguan::othello {
namespace {

// The last moves are solved instantly, so they need no share of the clock.
constexpr int free_empties = 12;
constexpr int fewest_moves_planned = 3;
constexpr double nominal_nodes_per_second = 8'000'000;

// Tables that are larger than a search can fill only cost time, in clearing and in cache misses.
std::size_t table_megabytes(std::uint64_t nodes, std::optional<Milliseconds> time, int empties) {
    constexpr std::uint64_t nodes_per_megabyte = 250'000;
    constexpr std::uint64_t nodes_per_millisecond = 10'000;
    constexpr std::uint64_t most_megabytes = 32;
    // An ending this short is solved within a megabyte, and each further square doubles that.
    constexpr int empties_in_a_megabyte = 18;
    std::uint64_t expected = nodes_per_megabyte << std::clamp(empties - empties_in_a_megabyte, 0, 8);
    expected = std::min(expected, nodes);
    if (time && std::cmp_less(time->count(), expected / nodes_per_millisecond))
        expected = time->count() * nodes_per_millisecond;
    return std::bit_ceil(std::clamp<std::uint64_t>(expected / nodes_per_megabyte, 1, most_megabytes));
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
        prepare_tables(std::min(level.nodes, limits.nodes.value_or(UINT64_MAX)), limiter.time_allowed(),
                       empties, limits.analysing && !limits.nodes);

        Random random(limits.seed);
        if (random.fraction() >= level.mistake_rate) level.temperature = 0;
        const Root::Goal goal{level.temperature > 0 ? square_count : std::max(limits.lines, 1),
                              parse_square(limits.also_score).value_or(Square::none)};
        tables_.shared = limits.threads > 1;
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
                   limiter.may_deepen(root.depth() + 1, counter.nodes()) && root.deepen())
                if (progress && limiter.time_to_report()) progress(analysis());
        }
        Analysis answer = analysis();
        search::softmax_choice(answer.lines, level.temperature, random);
        return answer;
    }

private:
    // The tables are cleared for a new game, and for a move without a time limit, which must be repeatable.
    void prepare_tables(std::uint64_t nodes, std::optional<Milliseconds> time, int empties, bool analysing) {
        const std::size_t megabytes = table_megabytes(nodes, time, empties);
        const bool starts_afresh = !analysing && (!time || empties > last_empties_);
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
