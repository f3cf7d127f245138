// Messages about a game: the move list, battles, exits and alerts.
#pragma once

#include "games/junqi/four/rules/state.h"

namespace qiguan::junqi::four {

// Names only the pieces that `before` knows.
MoveInfo describe(const Position& before, const Report& report, Mode mode);
// What a legal move would do, for the status line.
Message forecast(const Position& position, Move move);
// Empty if there is nothing to say.
Message alert_for(const Position& position);

}  // namespace qiguan::junqi::four
