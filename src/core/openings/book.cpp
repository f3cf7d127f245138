#include "core/openings/book.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/openings/opening_table.h"

namespace qiguan {
namespace {

// By level: a beginner knows two moves of an opening, and a strong player the whole book.
constexpr std::array<int, highest_level> book_plies{4, 4, 6, 6, 8, 10, 12, 16, 20, INT32_MAX};

bool asks_for_opponents_move(const SearchLimits& limits) {
    return (limits.level || limits.clock) && !limits.analysing && !limits.depth && !limits.nodes &&
           limits.lines <= 1 && limits.also_score.empty();
}

class BookEngine final : public Engine {
public:
    BookEngine(std::unique_ptr<Engine> engine, const Book& book) : engine_(std::move(engine)), book_(book) {}

    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) override {
        const std::string move = asks_for_opponents_move(limits) ? pick(view, seat, limits) : "";
        if (move.empty()) return engine_->think(view, seat, limits, stop, progress);

        // A glance gives the move a score, by which the player's offer of a draw is answered.
        auto analysis = engine_->think(
            view, seat,
            {.depth = 1, .also_score = move, .seed = limits.seed, .hash_megabytes = limits.hash_megabytes},
            stop, progress);
        if (!analysis) return analysis;
        PrincipalVariation chosen{{move}, analysis->lines.front().score};
        for (const PrincipalVariation& line : analysis->lines)
            if (line.actions.front() == move) chosen = line;
        analysis->lines = {std::move(chosen)};
        analysis->resigns = false;
        return analysis;
    }

    void ponder(const Game& view, const SearchLimits& limits, const std::stop_token& stop,
                const Progress& progress) override {
        engine_->ponder(view, limits, stop, progress);
    }

private:
    // Empty if the position is out of the book.
    std::string pick(const Game& view, Seat seat, const SearchLimits& limits) const {
        const auto key = view.key();
        if (!key || !view.status().may_act[seat]) return {};
        const TablePosition position = find_in_table(book_.table(), key->hash);
        const int level = std::clamp(limits.level.value_or(highest_level), lowest_level, highest_level);
        if (position.ply >= book_plies[level - 1]) return {};

        const std::vector<ExplorerRow> rows = explorer_rows(view, position.moves);
        std::uint32_t games = 0;
        for (const ExplorerRow& row : rows) games += row.tally.games;
        Random random(derive_seed(limits.seed, key->hash));
        std::uint32_t drawn = random.below(games);
        for (const ExplorerRow& row : rows)
            for (const ExplorerRow::Variant& variant : row.variants) {
                if (drawn < variant.games)
                    return (book_.orientation == Book::Orientation::any ? random.pick(row.variants) : variant)
                        .action;
                drawn -= variant.games;
            }
        return {};
    }

    std::unique_ptr<Engine> engine_;
    Book book_;
};

}  // namespace

std::unique_ptr<Engine> book_engine(std::unique_ptr<Engine> engine, const Book& book) {
    return std::make_unique<BookEngine>(std::move(engine), book);
}

}  // namespace qiguan
