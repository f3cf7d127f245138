// The evaluation of `classic`: a weighted sum of disc, square, mobility and stability features, by game
// phase.
#pragma once

#include <array>
#include <cstdint>

#include "games/othello/rules/board.h"

namespace qiguan::othello {

inline constexpr int feature_count = 24;
// Weights are given for every tenth count of empty squares from 0 to 60, and interpolated between.
inline constexpr int phase_count = 7;
inline constexpr int empties_per_phase = 10;

using Features = std::array<std::int16_t, feature_count>;

// The feature values, in the order of the table in weights.h.
Features features_of(const Board& board);

// The expected final margin of the side to move, in hundredths of a disc.
int evaluate(const Board& board);

}  // namespace qiguan::othello
