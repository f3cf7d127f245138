// The boards that a game has had, for the superko rules. Copies share all but the latest, so that copying a
// position costs the same however long its game is.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/game/color.h"

namespace qiguan::go {

// How often each side's move has made a board.
using Occurrences = PerColor<int>;

class SeenBoards {
public:
    // By the hash of the stones.
    Occurrences find(std::uint64_t hash) const;
    void set(std::uint64_t hash, Occurrences occurrences);

private:
    using Table = std::unordered_map<std::uint64_t, Occurrences>;

    // Oldest first, each at least twice the size of the next. A later entry overrides an earlier one.
    std::vector<std::shared_ptr<const Table>> frozen_;
    Table latest_;
};

}  // namespace qiguan::go
