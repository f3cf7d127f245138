// Piece values, piece-square tables and static exchange evaluation.
#pragma once

#include <array>
#include <cstdint>

#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// Scores are in hundredths of a soldier that has just crossed the river.
inline constexpr int score_unit = 100;
inline constexpr PerRole<int> role_values{0, 170, 170, 420, 950, 450, 50};

// A role's value plus its piece-square bonus.
extern const PerColor<PerRole<std::array<std::int16_t, square_count>>> piece_square_values;

// Static exchange evaluation (SEE): the material that a move wins if both sides keep capturing on its point
// while that pays. Pins are ignored.
int static_exchange(const Position& position, Move move);

}  // namespace qiguan::xiangqi
