// Good layouts: a dozen with names, and endless sensible ones at random.
#pragma once

#include <vector>

#include "core/game/game_kind.h"
#include "games/junqi/rules/layout.h"

namespace qiguan::junqi {

std::vector<NamedLayout> named_layouts();
// The draft with which a player's set-up begins.
Layout starting_layout();

// Mines near the flag, a cheap piece in the other headquarters, and the strong pieces free to come out.
Layout random_layout(Random& random);
// For open mode, where nothing can be hidden: the best pieces in front, bombs behind them on the
// railways, and the flag walled in and guarded.
Layout fighting_layout(Random& random);

// How much a sensible player likes to start a piece on a point, around 1. Never 0.
float liking(Unit unit, Square square);

}  // namespace qiguan::junqi
