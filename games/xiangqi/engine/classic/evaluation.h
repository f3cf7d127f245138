// The classic engine's hand-written evaluation: material, piece-square tables, mobility, palace control,
// threats and protection.
#pragma once

#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// For the side to move.
int classic_evaluation(const Position& position);

}  // namespace qiguan::xiangqi
