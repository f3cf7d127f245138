// A cache of network outputs by position, shared by the search threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>

#include "games/go/engine/tree.h"
#include "search/zeroed_array.h"

namespace qiguan::go {

// The part of a NetOutput that the search needs below the root, for the side to move.
struct CachedOutput {
    struct Move {
        Vertex vertex;
        std::uint16_t share;  // policy probability, scaled to 65,535
    };

    static constexpr std::size_t most_moves = 26;

    float win_rate;
    float lead;
    search::FixedList<Move, most_moves> moves;  // those with the highest policy
};

class NnCache {
public:
    std::optional<CachedOutput> find(std::uint64_t key) {
        const std::scoped_lock lock(mutex_);
        const Slot& slot = slots_[key % slots_.size()];
        return slot.check == key + generation_ ? std::optional(slot.cached) : std::nullopt;
    }

    void store(std::uint64_t key, const CachedOutput& cached) {
        const std::scoped_lock lock(mutex_);
        slots_[key % slots_.size()] = {key + generation_, cached};
    }

    // Invalidates every entry in constant time. No search may be running.
    void clear() { ++generation_; }

private:
    struct Slot {
        std::uint64_t check;
        CachedOutput cached;
    };

    std::mutex mutex_;  // rarely contended: a lookup is far quicker than an evaluation
    search::ZeroedArray<Slot> slots_{(std::size_t{16} << 20) / sizeof(Slot)};
    std::uint64_t generation_ = 1;
};

}  // namespace qiguan::go
