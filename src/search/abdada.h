// ABDADA, by which threads search one tree together. A thread claims a move while it searches it, and the
// others defer that move until they have tried the rest. By then its result is usually known.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace qiguan::search {

// The claims of all threads. A collision or a lost write only repeats work, so there are no locks.
struct alignas(64) AbdadaTable {
    std::array<std::atomic<std::uint64_t>, 1 << 14> slots{};  // a key, with a bound in its low 16 bits

    void clear() {
        for (auto& slot : slots) slot.store(0, std::memory_order_relaxed);
    }
};

// One thread's handle on a move. `key` identifies the move, and its depth if bounds are used.
class MoveClaim {
public:
    static constexpr int no_bound = INT16_MAX - 1;

    // A move that is never shared, so it is always free.
    MoveClaim() = default;
    MoveClaim(AbdadaTable& table, std::uint64_t key)
        : slot_(&table.slots[key % table.slots.size()]), key_(key >> bound_bits << bound_bits) {
        const std::uint64_t entry = slot_->load(std::memory_order_relaxed);
        if ((entry ^ key_) >> bound_bits == 0) bound_ = static_cast<std::int16_t>(entry);
    }

    // Whether another thread is searching the move.
    bool busy() const { return bound_ == being_searched; }
    // Whether another thread has searched it, and left a bound on its score.
    bool is_settled() const { return bound_ < no_bound; }
    // That bound, or else at least `no_bound`.
    int bound() const { return bound_; }

    void take() { write(being_searched); }
    void release(int bound = no_bound) { write(bound); }

private:
    static constexpr int bound_bits = 16;
    static constexpr int being_searched = INT16_MAX;

    void write(int bound) {
        if (slot_ != nullptr)
            slot_->store(key_ | static_cast<std::uint16_t>(bound), std::memory_order_relaxed);
    }

    std::atomic<std::uint64_t>* slot_ = nullptr;
    std::uint64_t key_ = 0;
    int bound_ = no_bound;
};

}  // namespace qiguan::search
