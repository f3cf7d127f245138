// Odds games, in which the stronger player starts without some pieces.
#pragma once

#include "core/game/game.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

Option handicap_option();

// The position that a set-up names, or else the usual one less its handicap.
Result<Position> start_of(const Setup& setup);

}  // namespace qiguan::xiangqi
