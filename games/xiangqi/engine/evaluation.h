// The classic engine's judgement of a quiet position: material, placement, mobility, control of the
// palace, threats and protection.
#pragma once

#include "games/xiangqi/position.h"

namespace qiguan::xiangqi {

// Scores are in hundredths of a soldier that has just crossed the river.
inline constexpr int score_unit = 100;
inline constexpr PerRole<int> role_values{0, 170, 170, 420, 950, 450, 50};

// For the side to move.
int evaluate(const Position& position);

// What a move wins if both sides then capture on its point for as long as that pays. Pins are ignored.
int exchange_gain(const Position& position, Move move);

}  // namespace qiguan::xiangqi
