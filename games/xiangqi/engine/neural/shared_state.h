// What the threads of one search share: the network, the hash table and the lessons.
#pragma once

#include "games/xiangqi/engine/neural/move_history.h"
#include "games/xiangqi/network/network.h"

namespace qiguan::xiangqi {

struct Finding {
    Move move;
    std::int16_t score;
    std::int16_t evaluation;
    std::int8_t depth;
    search::Bound bound : 2;
    bool principal : 1;  // it has been on a principal line
    std::uint8_t age : 5;
};

struct Commons {
    Commons(const Network& judge, std::size_t megabytes) : network(judge), table(megabytes) {}

    // Before each search, so that what earlier ones left in the table gives way.
    void grow_older() { age = (age + 1) % 32; }

    const Network& network;
    search::TranspositionTable<Finding> table;
    search::ZeroedArray<Lessons> lessons{1};
    std::uint8_t age = 0;
};

}  // namespace qiguan::xiangqi
