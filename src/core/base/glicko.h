// Glicko-2 ratings, as in Mark Glickman's "Example of the Glicko-2 system".
#pragma once

#include <span>

namespace qiguan {

// On the Glicko scale. The defaults are those of a newcomer.
struct Rating {
    double value = 1500;
    double deviation = 350;
    double volatility = 0.06;

    bool operator==(const Rating&) const = default;
};

struct RatedGame {
    Rating opponent;
    double score = 0;  // 1 for a win, 0.5 for a draw
};

// The expected score against that opponent.
double expected_score(const Rating& player, const Rating& opponent);
// After one rating period with these games.
Rating rate(const Rating& player, std::span<const RatedGame> games);
// After so many periods without a game: less certain, but never less than a newcomer's.
Rating after_idle_periods(Rating player, double periods);

}  // namespace qiguan
