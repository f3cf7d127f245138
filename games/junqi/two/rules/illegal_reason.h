// Explains why a move is illegal. Legality itself is decided by Position::targets.
#pragma once

#include "core/base/result.h"
#include "games/junqi/two/rules/position.h"

namespace qiguan::junqi {

Result<void> check_move(const Position& position, Move move);
// Whether the side to move has a piece here that is free to move.
Result<void> check_mover(const Position& position, Square from);

}  // namespace qiguan::junqi
