// Games between networks, for training and for the gate.
#pragma once

#include "core/base/random.h"
#include "games/junqi/train/played_game.h"
#include "games/junqi/two/network/network.h"

namespace qiguan::junqi {

// A deal, or each army's own layout. Some games have house rules, and some an odd layout.
Diagram random_start(const ByArmy<const Network*>& networks, Random& random);

// `random_share` of the moves are random. A game may stop early, once both sides agree that it is won.
PlayedGame play_game(const ByArmy<const Network*>& networks, const Diagram& start, int nodes,
                     double random_share, Random& random);

}  // namespace qiguan::junqi
