#include "app/train/check_book.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <utility>

#include "core/openings/opening_table.h"

namespace qiguan::app {
namespace {

constexpr std::uint32_t fewest_book_games = 4;
constexpr double smallest_book_share = 0.01;
// In the mover's expectation, from 0 to 1. Two searches of one position differ by about `search_noise`.
constexpr double search_noise = 0.015;
constexpr double most_lost_by_a_move = 0.04;
constexpr double most_lost_by_a_line = 0.08;
// A short search undervalues quiet moves, so one that masters have tested this often gets more latitude.
constexpr std::uint32_t games_of_a_main_line = 200;
constexpr double most_lost_by_a_main_line_move = 0.06;

struct BookNode {
    std::unique_ptr<Game> game;
    int ply = 0;
    double expectation = 0;  // the first seat's
    std::string line;
};

class BookChecker {
public:
    BookChecker(const GameKind& kind, std::string_view statistics, std::uint64_t nodes)
        : engine_(kind.engines.front().create({})), statistics_(statistics), nodes_(nodes) {}

    // A move that is refused is followed all the same, since the player may make it.
    Result<void> explore(std::unique_ptr<Game> start, std::size_t positions) {
        const auto root = visit({std::move(start)});
        if (!root) return root.failure();
        for (const std::size_t limit = searched_.size() + positions;
             !waiting_.empty() && searched_.size() < limit;) {
            const auto [parent, row] = std::move(waiting_.extract(waiting_.begin()).mapped());
            const Seat mover = next_to_act(parent->game->status());
            BookNode next{parent->game->clone(), parent->ply + 1, 0, parent->line + " " + row.action()};
            if (const auto played = referee_apply(*next.game, mover, row.action()); !played)
                return played.failure();
            const auto child = visit(std::move(next));
            if (!child) return child.failure();
            const auto loss_since = [&](const BookNode& earlier) {
                return (earlier.expectation - (*child)->expectation) * (mover == Seat::first ? 1 : -1);
            };
            judge(*parent, row, loss_since(*parent), loss_since(**root));
        }
        waiting_.clear();
        return {};
    }

    std::string finish() const {
        fmt::print("{} positions searched; {} moves kept, which lose {:.4f} on average; {} refused\n",
                   searched_.size(), kept_, weighted_loss_ / weight_, refused_);
        return write_table(book_);
    }

private:
    Result<const BookNode*> visit(BookNode node) {
        const std::uint64_t hash = node.game->key()->hash;
        if (const auto known = searched_.find(hash); known != searched_.end()) return &known->second;
        const Seat mover = next_to_act(node.game->status());
        const auto analysis = engine_->think(*node.game, mover, {.nodes = nodes_, .analysing = true}, {}, {});
        if (!analysis) return analysis.failure();
        const double expectation = analysis->lines.front().score.expectation;
        node.expectation = mover == Seat::first ? expectation : 1 - expectation;

        const BookNode& added = searched_[hash] = std::move(node);
        const std::vector<ExplorerRow> rows =
            explorer_rows(*added.game, find_in_table(statistics_, hash).moves);
        double games = 0;
        for (const ExplorerRow& row : rows) games += row.tally.games;
        for (const ExplorerRow& row : rows)
            if (row.tally.games >= fewest_book_games && row.tally.games >= smallest_book_share * games)
                waiting_.emplace(row.tally.games, std::pair(&added, row));
        return &added;
    }

    void judge(const BookNode& node, const ExplorerRow& row, double move_loss, double line_loss) {
        const double allowed = row.tally.games >= games_of_a_main_line ? most_lost_by_a_main_line_move
                               : line_loss > most_lost_by_a_line       ? search_noise
                                                                       : most_lost_by_a_move;
        if (move_loss > allowed) {
            ++refused_;
            fmt::print("refused:{} {} ({} games, loses {:.3f})\n", node.line, row.action(), row.tally.games,
                       move_loss);
            return;
        }
        ++kept_;
        weighted_loss_ += move_loss * row.tally.games;
        weight_ += row.tally.games;
        const std::uint64_t hash = node.game->key()->hash;
        book_[hash].ply = node.ply;
        for (const CountedMove& counted : find_in_table(statistics_, hash).moves)
            if (std::ranges::count(row.variants, counted.move, &ExplorerRow::Variant::move) > 0)
                book_[hash].moves.push_back(counted);
    }

    std::unique_ptr<Engine> engine_;
    std::string_view statistics_;
    std::uint64_t nodes_;
    std::map<std::uint64_t, BookNode> searched_;
    std::multimap<std::uint32_t, std::pair<const BookNode*, ExplorerRow>, std::greater<>>
        waiting_;  // by games
    std::map<std::uint64_t, TablePosition> book_;
    int kept_ = 0;
    int refused_ = 0;
    double weighted_loss_ = 0;
    double weight_ = 0;
};

}  // namespace

Result<std::string> check_book(const GameKind& kind, std::string_view statistics, const BookSize& size) {
    BookChecker checker(kind, statistics, size.nodes);
    for (const Setup& setup : size.starts) {
        auto start = new_game(kind, setup);
        const auto explored = start ? checker.explore(*std::move(start), size.positions) : start.failure();
        if (!explored) return explored.failure();
    }
    return checker.finish();
}

}  // namespace qiguan::app
