#include "games/othello/engine/iterative_deepening.h"

#include <utility>

#include "games/othello/engine/root.h"
#include "games/othello/rules/notation.h"
#include "search/helper_threads.h"
#include "search/softmax_choice.h"

namespace qiguan::othello {
namespace {

// The last moves are solved in no time, so the clock is not shared with them.
constexpr int free_empties = 12;
constexpr int fewest_moves_planned = 3;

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

class Player final : public Engine {
public:
    Player(const Levels& levels, MakeSearcher make_searcher)
        : levels_(levels), make_searcher_(std::move(make_searcher)) {}

    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) override {
        const auto to_move = board_to_move(view, seat);
        if (!to_move) return to_move.failure();
        const Board board = *to_move;
        const int empties = count(board.empty());

        Level level{square_count, UINT64_MAX, 0};
        if (limits.level) level = levels_[std::clamp(*limits.level, lowest_level, highest_level) - 1];
        search::Limiter limiter(limits, std::move(stop), level.nodes,
                                std::max((empties - free_empties) / 2, fewest_moves_planned));
        prepare_tables(std::min(level.nodes, limits.nodes.value_or(UINT64_MAX)), limiter.time_allowed(),
                       empties);

        Random random(limits.seed);
        if (random.fraction() >= level.carelessness) level.temperature = 0;
        const Root::Wanted wanted{level.temperature > 0 ? square_count : std::max(limits.lines, 1),
                                  parse_square(limits.also_score).value_or(Square::none)};
        tables_->shared = limits.threads > 1;
        // Threads work best together when they all take the moves in one order.
        const Random order(random.next());
        Effort effort(limiter);
        const auto searcher = make_searcher_(*tables_, effort);
        if (!searcher) return searcher.failure();
        Root root(board, wanted, **searcher, effort, order);
        std::atomic<std::uint64_t> helper_nodes = 0;
        const auto analysis = [&] {
            return Analysis{
                .lines = root.lines(), .depth = root.depth(), .nodes = effort.nodes() + helper_nodes};
        };
        {
            const search::HelperThreads helpers(limits.threads,
                                                [&](const std::stop_token& done, int /*number*/) {
                                                    helper_nodes += help(board, wanted, done, order);
                                                });
            // On a clock, a forced move is not worth a long thought.
            const int deepest = limits.clock && root.move_count() == 1 ? 2 : level.depth;
            while (!root.solved() && root.depth() < deepest &&
                   limiter.may_deepen(root.depth() + 1, effort.nodes()) && root.deepen())
                if (progress && limiter.time_to_report()) progress(analysis());
        }
        Analysis answer = analysis();
        search::softmax_choice(answer.lines, level.temperature, random);
        return answer;
    }

private:
    // A search without a time limit must be repeatable, so it starts from nothing. So does a new game.
    void prepare_tables(std::uint64_t nodes, std::optional<Milliseconds> time, int empties) {
        const std::size_t megabytes = table_megabytes(nodes, time, empties);
        const bool keep = time && empties <= last_empties_ && megabytes <= megabytes_;
        last_empties_ = empties;
        if (!keep && megabytes == megabytes_) {
            tables_->midgame.clear();
            tables_->endgame.clear();
        } else if (!keep) {
            tables_.emplace(megabytes);
            megabytes_ = megabytes;
        }
        tables_->age = 2 * (square_count - empties);
    }

    // Searches the same position, and leaves what it finds in the shared tables. Returns its nodes.
    std::uint64_t help(const Board& board, Root::Wanted wanted, const std::stop_token& done, Random order) {
        Effort effort(done);
        const auto searcher = make_searcher_(*tables_, effort);
        if (!searcher) return 0;
        Root root(board, wanted, **searcher, effort, order);
        for (bool going = true; going && !root.solved();) going = root.deepen();
        return effort.nodes();
    }

    Levels levels_;
    MakeSearcher make_searcher_;
    std::optional<Tables> tables_;
    std::size_t megabytes_ = 0;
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

std::unique_ptr<Engine> searching_player(const Levels& levels, MakeSearcher make_searcher) {
    return std::make_unique<Player>(levels, std::move(make_searcher));
}

}  // namespace qiguan::othello
