#include "core/study/progress.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/storage/player_database.h"
#include "core/study/tree_cursor.h"

namespace qiguan {
namespace {

// The levels were measured in matches of a hundred games or more.
constexpr double level_deviation = 60;
// A person improves, so their rating never sets harder than this.
constexpr double least_deviation = 70;

// "mode=dark repetition=on"
std::string options_text(const Options& options) {
    std::vector<std::string> words;
    for (const auto& [id, value] : options) words.push_back(id + "=" += value);
    return join(words, " ");
}

// The first level that a player holds their own against. A loss is no guide, since anyone may try the top
// level.
Rating first_guess(const GameKind& kind, const std::vector<GameResult>& results) {
    const auto held = std::ranges::find_if(results, [](const GameResult& result) {
        return result.kind == GameResult::Kind::won || result.kind == GameResult::Kind::drawn;
    });
    return {static_cast<double>(rating_of_level(kind, held == results.end() ? lowest_level : held->level))};
}

}  // namespace

int rating_of_level(const GameKind& kind, int level) {
    return kind.coach.level_ratings[std::clamp(level, lowest_level, highest_level) - lowest_level];
}

std::vector<Rating> rating_history(const GameKind& kind, const std::vector<GameResult>& results) {
    using enum GameResult::Kind;
    std::vector<Rating> history;
    for (const GameResult& result : results) {
        if (result.kind == helped) continue;
        const Rating level{static_cast<double>(rating_of_level(kind, result.level)), level_deviation};
        const Rating before = history.empty() ? first_guess(kind, results) : history.back();
        history.push_back(rate(before, std::array{RatedGame{level, result.kind == won     ? 1
                                                                   : result.kind == drawn ? 0.5
                                                                                          : 0}}));
        history.back().deviation = std::max(history.back().deviation, least_deviation);
    }
    return history;
}

Result<void> keep_own_mistakes(const GameKind& kind, const Record& record, const Review& review,
                               const std::function<void(const Message&)>& on_damage) {
    const auto is_kept = [&](const JudgedMove& move) {
        return move.seat == record.own_seat && move.grade() >= Grade::mistake;
    };
    if (std::ranges::none_of(review.moves, is_kept)) return {};
    auto cursor = TreeCursor::open(kind, record);
    if (!cursor) return cursor.failure();
    const auto insert_all = [&](Database& database) -> Result<void> {
        for (const JudgedMove& move : review.moves) {
            if (!is_kept(move)) continue;
            cursor->go_to(record.tree[move.node].parent);
            const auto kept = database.execute(
                "INSERT OR IGNORE INTO mistakes (kind, options, position, played, best_line, motif, loss) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                {kind.id, options_text(record.setup.options), cursor->here(move.seat).game().position(),
                 move.action(), join(move.best.actions, " "), move.explanation.motif, move.loss});
            if (!kept) return kept.failure();
        }
        return {};
    };
    return with_player_database(
        [&](Database& database) { return database.transaction([&] { return insert_all(database); }); },
        on_damage);
}

Result<std::vector<MotifCount>> missed_motifs(const GameKind& kind,
                                              const std::function<void(const Message&)>& on_damage) {
    std::vector<MotifCount> counts;
    if (!has_player_database()) return counts;
    const auto count = [&](const SqlRow& row) {
        const auto motif = std::ranges::find(kind.coach.motifs, row.text(0), &Motif::id);
        if (motif != kind.coach.motifs.end())
            counts.push_back({motif->title, static_cast<int>(row.integer(1))});
    };
    const auto read = with_player_database(
        [&](Database& database) {
            counts.clear();
            return database.query(
                "SELECT motif, count(*) FROM (SELECT motif FROM mistakes WHERE kind = ? ORDER BY id DESC "
                "LIMIT ?) "
                "GROUP BY motif ORDER BY 2 DESC, 1",
                {kind.id, recent_mistakes}, count);
        },
        on_damage);
    if (!read) return read.failure();
    return counts;
}

}  // namespace qiguan
