// Says which rule a move breaks. Position::targets decides; this only finds the words.
#pragma once

#include "core/base/result.h"
#include "games/junqi/rules/position.h"

namespace qiguan::junqi {

Result<void> check_move(const Position& position, Move move);
// Whether the side to move has a piece here that is free to move.
Result<void> check_mover(const Position& position, Square from);

}  // namespace qiguan::junqi
