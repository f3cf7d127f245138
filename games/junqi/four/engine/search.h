// The strategist's search. Every move of the root is followed by an expectimax search of the forcing replies
// of all four seats in their turn: attacks, whose results are chance nodes, and an enemy's raids towards a
// flag.
#pragma once

#include <cstdint>
#include <vector>

#include "games/junqi/four/engine/outlook.h"
#include "search/limiter.h"

namespace qiguan::junqi::four {

struct RootMove {
    Move move;
    float gain = 0;  // for the mover's team, over the outlook's lead
    bool wins_game = false;
};

struct SearchResult {
    std::vector<RootMove> moves;  // all of them, the best first
    int depth = 0;                // in plies
    std::uint64_t nodes = 0;
};

// The seed decides among equal moves.
SearchResult search_moves(const Outlook& outlook, search::Limiter& limiter, std::uint64_t seed);

}  // namespace qiguan::junqi::four
