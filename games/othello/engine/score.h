// Estimates of the final margin, for the side to move, are in hundredths of a disc.
#pragma once

#include "games/othello/rules/board.h"

namespace qiguan::othello {

inline constexpr int one_disc = 100;
// Only a finished game may score as much as a wipe-out.
inline constexpr int highest_estimate = (square_count - 1) * one_disc;
inline constexpr int beyond_any_score = (square_count + 1) * one_disc;

}  // namespace qiguan::othello
