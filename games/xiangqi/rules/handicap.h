// Odds games, in which the stronger player starts without some pieces.
#pragma once

#include "core/game/game.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

Option handicap_option();

// The set-up's own position, or else the usual start without the handicap's pieces.
Result<Position> start_of(const Setup& setup);

}  // namespace qiguan::xiangqi
