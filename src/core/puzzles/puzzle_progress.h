// The player's puzzle rating, which puzzles they have met, and when a failed one comes back.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/base/glicko.h"
#include "core/game/game_kind.h"
#include "core/game/puzzle.h"

namespace qiguan {

// In days. A failed puzzle comes back after the first, and each success then moves it on to the next.
inline constexpr std::array review_intervals{1, 3, 7, 16, 35};

struct PuzzleResult {
    enum class Kind : std::uint8_t { solved, helped, failed };

    Kind kind = Kind::solved;
    int day = 0;
    bool is_daily = false;
};

struct PuzzleHistory {
    bool solved = false;     // without help, at the latest try
    int reviews = 0;         // passed since it was last failed
    std::optional<int> due;  // the day on which it comes back

    bool operator==(const PuzzleHistory&) const = default;
};

struct PuzzleProgress {
    Rating rating{1000, 220};
    std::map<std::string, PuzzleHistory, std::less<>> puzzles;  // by id
    std::set<int> daily_days;                                   // on which the daily puzzle was tried

    // Only the first meeting with a puzzle is rated, and not if there was help.
    void add(const Puzzle& puzzle, const PuzzleResult& result);

    bool is_solved(std::string_view id) const;
    bool is_due(std::string_view id, int day) const;
    // The run of daily puzzles that ends on that day, or on the day before.
    int daily_streak(int day) const;
};

// These use the player's database. `on_damage` is as in with_player_database.
using OnDamage = std::function<void(const Message&)>;

// Reading creates no database.
Result<PuzzleProgress> read_puzzle_progress(const GameKind& kind, const OnDamage& on_damage);
// One transaction, on top of whatever another program has stored meanwhile. Returns the progress after it.
Result<PuzzleProgress> store_puzzle_result(const GameKind& kind, const Puzzle& puzzle,
                                           const PuzzleResult& result, const OnDamage& on_damage);
// The id of the game whose puzzles were tried last. May be empty.
Result<std::string> latest_puzzle_game(const OnDamage& on_damage);

}  // namespace qiguan
