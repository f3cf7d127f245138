#include "core/puzzles/puzzle_progress.h"

#include <algorithm>
#include <cstddef>

#include "core/storage/player_database.h"

namespace qiguan {
namespace {

// A puzzle's rating is an estimate, and the player's never sets hard, since they improve.
constexpr double puzzle_deviation = 120;
constexpr double least_solver_deviation = 75;

Result<void> read_progress_from(Database& database, const std::string& game, PuzzleProgress& progress) {
    progress = {};
    auto read = database.query("SELECT value, deviation, volatility FROM puzzle_ratings WHERE kind = ?",
                               {game}, [&](const SqlRow& row) {
                                   progress.rating = {row.real(0), row.real(1), row.real(2)};
                               });
    if (!read) return read;
    read = database.query("SELECT day FROM puzzle_days WHERE kind = ?", {game}, [&](const SqlRow& row) {
        progress.daily_days.insert(static_cast<int>(row.integer(0)));
    });
    if (!read) return read;
    return database.query("SELECT puzzle, solved, reviews, due FROM puzzle_results WHERE kind = ?", {game},
                          [&](const SqlRow& row) {
                              progress.puzzles[row.text(0)] = {
                                  row.integer(1) != 0, static_cast<int>(row.integer(2)),
                                  row.is_null(3) ? std::nullopt : std::optional<int>(row.integer(3))};
                          });
}

}  // namespace

void PuzzleProgress::add(const Puzzle& puzzle, const PuzzleResult& result) {
    using enum PuzzleResult::Kind;
    if (puzzle.rating > 0 && result.kind != helped && !puzzles.contains(puzzle.id)) {
        const Rating difficulty{static_cast<double>(puzzle.rating), puzzle_deviation};
        rating = rate(rating, std::array{RatedGame{difficulty, result.kind == solved ? 1.0 : 0.0}});
        rating.deviation = std::max(rating.deviation, least_solver_deviation);
    }
    if (result.is_daily) daily_days.insert(result.day);

    PuzzleHistory& history = puzzles[puzzle.id];
    history.solved = result.kind == solved;
    if (!history.solved) {
        history.reviews = 0;
        history.due = result.day + review_intervals.front();
    } else if (history.due && *history.due <= result.day) {
        const auto next = static_cast<std::size_t>(++history.reviews);
        history.due = next < review_intervals.size() ? std::optional(result.day + review_intervals[next])
                                                     : std::nullopt;
    }
}

bool PuzzleProgress::is_solved(std::string_view id) const {
    const auto found = puzzles.find(id);
    return found != puzzles.end() && found->second.solved;
}

bool PuzzleProgress::is_due(std::string_view id, int day) const {
    const auto found = puzzles.find(id);
    return found != puzzles.end() && found->second.due.value_or(day + 1) <= day;
}

int PuzzleProgress::daily_streak(int day) const {
    const int last = daily_days.contains(day) ? day : day - 1;
    int days = 0;
    while (daily_days.contains(last - days)) ++days;
    return days;
}

Result<PuzzleProgress> read_puzzle_progress(const GameKind& kind, const OnDamage& on_damage) {
    PuzzleProgress progress;
    if (!has_player_database()) return progress;
    const auto read = with_player_database(
        [&](Database& database) { return read_progress_from(database, kind.id, progress); }, on_damage);
    if (!read) return read.failure();
    return progress;
}

Result<PuzzleProgress> store_puzzle_result(const GameKind& kind, const Puzzle& puzzle,
                                           const PuzzleResult& result, const OnDamage& on_damage) {
    PuzzleProgress progress;
    const auto update = [&](Database& database) -> Result<void> {
        if (auto read = read_progress_from(database, kind.id, progress); !read) return read;
        progress.add(puzzle, result);
        const PuzzleHistory& history = progress.puzzles[puzzle.id];
        auto done = database.execute(
            "REPLACE INTO puzzle_results (kind, puzzle, solved, reviews, due) VALUES (?, ?, ?, ?, ?)",
            {kind.id, puzzle.id, history.solved, history.reviews, history.due});
        if (done && result.is_daily)
            done = database.execute("REPLACE INTO puzzle_days VALUES (?, ?)", {kind.id, result.day});
        if (!done) return done;
        return database.execute(
            "REPLACE INTO puzzle_ratings VALUES (?, ?, ?, ?)",
            {kind.id, progress.rating.value, progress.rating.deviation, progress.rating.volatility});
    };
    const auto stored = with_player_database(
        [&](Database& database) { return database.transaction([&] { return update(database); }); },
        on_damage);
    if (!stored) return stored.failure();
    return progress;
}

Result<std::string> latest_puzzle_game(const OnDamage& on_damage) {
    std::string game;
    if (!has_player_database()) return game;
    const auto read = with_player_database(
        [&](Database& database) {
            return database.query("SELECT kind FROM puzzle_results ORDER BY id DESC LIMIT 1", {},
                                  [&](const SqlRow& row) { game = row.text(0); });
        },
        on_damage);
    if (!read) return read.failure();
    return game;
}

}  // namespace qiguan
