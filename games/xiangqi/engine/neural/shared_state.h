// What the threads of a neural search share: the network, the transposition table and the histories.
#pragma once

#include <cstddef>
#include <cstdint>

#include "games/xiangqi/engine/move_history.h"
#include "games/xiangqi/engine/neural/tuning.h"
#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/network/network.h"
#include "search/zeroed_array.h"

namespace qiguan::xiangqi {

struct SharedSearchState {
    SharedSearchState(const Network& evaluation, std::size_t megabytes, const Tuning& numbers = tuned)
        : network(evaluation), tuning(numbers), table(megabytes) {}

    // As much of the age as an entry has room for.
    std::uint8_t age() const { return table.age() % 32; }

    Network network;
    Tuning tuning;
    TranspositionTable table;
    search::ZeroedArray<MoveHistory> histories{1};
};

}  // namespace qiguan::xiangqi
