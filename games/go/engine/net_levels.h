// The levels of the network engine. The lower ones err as people do: they play a move because it looks right,
// without reading, and they answer the last move rather than look at the whole board.
#pragma once

#include "core/base/random.h"
#include "games/go/engine/root.h"
#include "games/go/network/network.h"

namespace qiguan::go {

struct NetLevel {
    int visits;
    // The share of its moves that it reads. It plays the others by the policy alone.
    float care = 1;
    // The higher, the more often such a move is a less natural one.
    float temperature = 1;
    // How many times likelier a move beside the last one is than a like move far away.
    float nearsightedness = 1;
};

// A large network on a large board gets fewer visits, so that a level never takes long.
NetLevel net_level(int level, const Network& network, const Board& board);

// It passes when the search would, and never plays inside a settled area unless the search would.
const Node& move_at_level(const NetLevel& level, const Root& root, const Board& board, Random& random);

}  // namespace qiguan::go
