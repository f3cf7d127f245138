// A transposition table that threads share without locks.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "search/headroom.h"
#include "search/prefetch.h"
#include "search/zeroed_array.h"

namespace qiguan::search {

enum class Bound : std::uint8_t { none, lower, upper, exact };

// An Entry is eight bytes with a `depth` and, optionally, an `age`. A bucket has a depth-preferred slot,
// where entries of another age are always replaced, and an always-replace slot. A slot stores its key XORed
// with its entry, so a torn write by two threads matches no key.
template <class Entry>
class TranspositionTable {
    static_assert(sizeof(Entry) == sizeof(std::uint64_t));

public:
    explicit TranspositionTable(std::size_t megabytes = 1) { reset(megabytes); }

    // The size that was asked for.
    std::size_t megabytes() const { return megabytes_; }
    // Empties the table, and gives it this size, or the most that memory allows.
    void reset(std::size_t megabytes) {
        if (megabytes_ == megabytes) return buckets_.clear();
        megabytes_ = 0;
        buckets_ = {};  // first, so that the two never exist at once
        std::size_t granted = megabytes;
        while (granted > 1 && !has_room_for(granted << 20)) granted /= 2;
        buckets_ = ZeroedArray<Bucket>(std::bit_floor((granted << 20) / sizeof(Bucket)));
        megabytes_ = megabytes;
    }

    std::optional<Entry> find(std::uint64_t key) const {
        const Bucket& bucket = buckets_[index(key)];
        for (const Slot* slot : {&bucket.deepest, &bucket.latest}) {
            const std::uint64_t data = slot->data.load(relaxed);
            if ((slot->check.load(relaxed) ^ data) == key) return std::bit_cast<Entry>(data);
        }
        return std::nullopt;
    }

    void store(std::uint64_t key, const Entry& entry) {
        Bucket& bucket = buckets_[index(key)];
        const std::uint64_t old = bucket.deepest.data.load(relaxed);
        const bool same_position = (bucket.deepest.check.load(relaxed) ^ old) == key;
        Slot& slot =
            same_position || outranks(entry, std::bit_cast<Entry>(old)) ? bucket.deepest : bucket.latest;
        const auto data = std::bit_cast<std::uint64_t>(entry);
        slot.data.store(data, relaxed);
        slot.check.store(key ^ data, relaxed);
    }

    void prefetch(std::uint64_t key) const { search::prefetch(&buckets_[index(key)]); }

    void clear() { buckets_.clear(); }

    // Counts the searches, for the `age` of their entries.
    std::uint8_t age() const { return age_; }
    void advance_age() { ++age_; }

private:
    static constexpr auto relaxed = std::memory_order_relaxed;

    struct Slot {
        std::atomic<std::uint64_t> check{0};
        std::atomic<std::uint64_t> data{0};
    };
    struct alignas(32) Bucket {
        Slot deepest;
        Slot latest;
    };

    static bool outranks(const Entry& entry, const Entry& old) {
        if constexpr (requires { entry.age; })
            if (entry.age != old.age) return true;
        return entry.depth >= old.depth;
    }

    std::size_t index(std::uint64_t key) const { return key & (buckets_.size() - 1); }

    std::size_t megabytes_ = 0;
    ZeroedArray<Bucket> buckets_;
    std::uint8_t age_ = 0;
};

}  // namespace qiguan::search
