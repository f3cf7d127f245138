// What the pieces are worth, and what an exchange of them wins.
#pragma once

#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// Scores are in hundredths of a soldier that has just crossed the river.
inline constexpr int score_unit = 100;
inline constexpr PerRole<int> role_values{0, 170, 170, 420, 950, 450, 50};

// A role's value, and a little more or less for the point on which it stands.
extern const PerColor<PerRole<std::array<std::int16_t, square_count>>> piece_worth;

// What a move wins if both sides then capture on its point for as long as that pays. Pins are ignored.
int exchange_gain(const Position& position, Move move);

}  // namespace qiguan::xiangqi
