// Tunes the numbers of a search by simultaneous perturbation stochastic approximation (SPSA). For each pair
// of games every number is moved a step, up for one player and down for the other, or the reverse. The
// numbers then drift towards the winner's.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "train/games.h"

namespace qiguan::train {

struct TunedNumber {
    std::string_view name;
    double value;
    double step;  // should cost a few Elo, from the best value
};

// Plays a player with the first values against one with the second. The points are the first player's.
using TuningGames = std::function<GamePair(std::span<const int>, std::span<const int>, Random&)>;

// Plays `pairs` pairs, which go to the games file, and leaves the tuned values in `numbers`.
Result<void> tune_by_spsa(Job& job, std::span<TunedNumber> numbers, const TuningGames& play);

}  // namespace qiguan::train
