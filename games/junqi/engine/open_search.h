// The root of the search in open and flip mode: iterative deepening, with a chance node for each flip.
#pragma once

#include "games/junqi/engine/root_moves.h"

namespace qiguan::junqi {

Ranking search_open(const Task& task);

}  // namespace qiguan::junqi
