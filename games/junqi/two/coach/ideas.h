// What a move is for, in words that name no point.
#pragma once

#include "core/game/coach.h"
#include "games/junqi/two/coach/odds.h"

namespace qiguan::junqi {

// Of the line's first move. `outlook` is that of `state`.
Aim aim_of(const State& state, const Outlook& outlook, const PrincipalVariation& line);

}  // namespace qiguan::junqi
