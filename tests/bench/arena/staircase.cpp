#include "tests/bench/arena/staircase.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace qiguan::arena {

std::vector<int> handicaps_of(int first_handicap, const std::vector<GameResult>& games) {
    std::vector<int> handicaps{first_handicap};
    for (const GameResult& game : games)
        handicaps.push_back(
            std::clamp(handicaps.back() + static_cast<int>(2 * game.points - 1), -most_stones, most_stones));
    return handicaps;
}

double rank_difference(const std::vector<int>& handicaps) {
    const auto decided = std::span(handicaps).subspan(1);
    double sum = 0;
    for (const int stones : decided) sum += stones == 0 ? 0 : stones - std::copysign(0.5, stones);
    return sum / static_cast<double>(decided.size());
}

Result<GameResult> play_at_handicap(ArenaConfig config, const Players& players, int handicap, int index) {
    config.setup.options["handicap"] = std::to_string(std::abs(handicap));
    if (const auto game = new_game(*config.kind, config.setup); !game) return game.failure();
    // In the second game of a pair the first engine has White.
    const bool has_white = handicap == 0 ? index % 2 == 1 : handicap > 0;
    return play_game(config, players, {}, 2 * index + (has_white ? 1 : 0));
}

std::string staircase_summary(int first_handicap, const std::vector<GameResult>& games) {
    const std::vector<int> handicaps = handicaps_of(first_handicap, games);
    std::string text = "Stones given:";
    for (const int stones : handicaps) text += fmt::format(" {}", stones);
    return fmt::format("{}. The first engine is {:+.1f} ranks stronger.\n", text, rank_difference(handicaps));
}

}  // namespace qiguan::arena
