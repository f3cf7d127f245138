// What a network has said of positions, so that it is asked about each only once. Threads share it.
#pragma once

#include <mutex>
#include <optional>

#include "games/go/engine/tree.h"
#include "search/zeroed_array.h"

namespace qiguan::go {

// As much of an opinion as a search needs below its root, for the side to move.
struct Digest {
    struct Move {
        Vertex vertex;
        std::uint16_t share;  // of the policy, in 65,535ths
    };

    static constexpr std::size_t most_moves = 26;

    float wins;
    float lead;
    search::FixedList<Move, most_moves> moves;  // the likeliest
};

class OpinionCache {
public:
    std::optional<Digest> find(std::uint64_t key) {
        const std::scoped_lock lock(mutex_);
        const Slot& slot = slots_[key % slots_.size()];
        return slot.check == key + era_ ? std::optional(slot.digest) : std::nullopt;
    }

    void store(std::uint64_t key, const Digest& digest) {
        const std::scoped_lock lock(mutex_);
        slots_[key % slots_.size()] = {key + era_, digest};
    }

    // At no cost. No search may be running.
    void forget() { ++era_; }

private:
    struct Slot {
        std::uint64_t check;
        Digest digest;
    };

    std::mutex mutex_;  // held for a thousandth of the time that an opinion takes
    search::ZeroedArray<Slot> slots_{(std::size_t{16} << 20) / sizeof(Slot)};
    std::uint64_t era_ = 1;
};

}  // namespace qiguan::go
