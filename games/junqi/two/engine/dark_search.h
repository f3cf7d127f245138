// The root of dark mode's search: iterative deepening, over ever fewer of the best moves.
#pragma once

#include "games/junqi/two/engine/root_moves.h"

namespace qiguan::junqi {

RootMoves search_dark(const SearchRequest& request);

}  // namespace qiguan::junqi
