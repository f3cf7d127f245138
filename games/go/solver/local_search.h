// Ranks the moves of a local problem with the network, where no exact reading applies or to choose among
// equals. It is a PUCT search that stays near the stones and maximises the ownership around them.
#pragma once

#include <vector>

#include "games/go/network/network.h"
#include "games/go/rules/board.h"
#include "search/limiter.h"

namespace qiguan::go {

// The legal moves near the stones, the best first. The limiter counts evaluations.
std::vector<Vertex> rank_local_moves(const Network& network, const Board& board, search::Limiter& limiter);

}  // namespace qiguan::go
