// Estimates of the final margin, for the side to move, are in hundredths of a disc.
#pragma once

#include "games/othello/rules/board.h"

namespace qiguan::othello {

inline constexpr int one_disc = 100;
// Only a finished game may score as much as a wipe-out.
inline constexpr int largest_evaluation = (square_count - 1) * one_disc;
inline constexpr int infinite_score = (square_count + 1) * one_disc;

}  // namespace qiguan::othello
