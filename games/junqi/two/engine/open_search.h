// The root of the search in open and flip mode: iterative deepening, with a chance node for each flip.
#pragma once

#include "games/junqi/two/engine/alpha_beta.h"
#include "games/junqi/two/engine/root_moves.h"

namespace qiguan::junqi {

RootMoves search_open(const SearchRequest& request, TranspositionTable& table);

}  // namespace qiguan::junqi
