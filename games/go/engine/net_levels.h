// The levels of the network engine. The lower ones err as people do: they play a move because it looks right,
// without reading, and they answer the last move rather than look at the whole board.
#pragma once

#include <cstddef>
#include <functional>

#include "core/base/random.h"
#include "games/go/engine/root.h"
#include "games/go/network/network.h"

namespace qiguan::go {

// The index of a random item, with a probability proportional to its weight.
template <class Items, class Weight = std::identity>
std::size_t weighted_choice(const Items& items, Random& random, Weight weight = {}) {
    std::size_t picked = 0;
    double total = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        total += std::invoke(weight, items[index]);
        if (random.fraction() * total < std::invoke(weight, items[index])) picked = index;
    }
    return picked;
}

struct NetLevel {
    int visits;
    // The share of moves taken from the search. The rest are sampled from the policy.
    float search_share = 1;
    // The sampling temperature: higher gives less natural moves.
    float temperature = 1;
    // The factor by which sampling favours a move next to the last one over a distant one.
    float local_bias = 1;
};

// A large network on a large board gets fewer visits, so that a level never takes long.
NetLevel net_level(int level, const Network& network, const Board& board);

// Passes when the search would, and plays inside a settled area only if the search would.
const Node& move_at_level(const NetLevel& level, const RootView& root, const Board& board, Random& random);

}  // namespace qiguan::go
