// Messages about a game: the move list, battle descriptions, alerts and warnings.
#pragma once

#include "games/junqi/two/rules/state.h"

namespace qiguan::junqi {

// Names only the pieces that `before` knows.
MoveInfo describe(const Position& before, const Report& report, bool chose_colours);
// What a legal move would do, for the status line.
Message forecast(const Position& position, Move move);

// These are empty if there is nothing to say.
Message alert_for(const State& state);
Message warning_for(const State& state, Move move);

}  // namespace qiguan::junqi
