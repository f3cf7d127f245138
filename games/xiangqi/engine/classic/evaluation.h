// The classic engine's judgement of a quiet position: material, placement, mobility, control of the
// palace, threats and protection.
#pragma once

#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// For the side to move.
int evaluate(const Position& position);

}  // namespace qiguan::xiangqi
