// What the threads of a neural search share: the network, the transposition table and the histories.
#pragma once

#include <cstddef>
#include <cstdint>

#include "games/xiangqi/engine/move_history.h"
#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/network/network.h"
#include "search/zeroed_array.h"

namespace qiguan::xiangqi {

struct SharedSearchState {
    SharedSearchState(const Network& evaluation, std::size_t megabytes)
        : network(evaluation), table(megabytes) {}

    // Call before each search, so that older table entries are replaced first.
    void advance_age() { age = (age + 1) % 32; }

    Network network;
    TranspositionTable table;
    search::ZeroedArray<MoveHistory> histories{1};
    std::uint8_t age = 0;
};

}  // namespace qiguan::xiangqi
