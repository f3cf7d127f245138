// What the threads of a search share: what they have found, and what they are busy with.
#pragma once

#include <atomic>

#include "games/othello/rules/board.h"
#include "search/transposition_table.h"

namespace qiguan::othello {

// In both kinds of entry, `depth` only decides which of two keeps its slot.
struct Estimate {
    std::int16_t score = 0;
    search::Bound bound = search::Bound::none;
    Square move = Square::none;
    std::uint16_t plies = 0;
    std::uint16_t depth = 0;
};

// How sure a solved score is. Short of `exact`, lines that a shallow search condemns were left out.
enum class Certainty : std::uint8_t { rough, likely, almost, exact };

struct Proof {
    std::int8_t lower = -square_count;
    std::int8_t upper = square_count;
    Square move = Square::none;
    Certainty certainty = Certainty::exact;
    std::uint32_t depth = 0;
};

// The positions that some thread is searching now. A lost mark only costs time.
class Claims {
public:
    bool taken(std::uint64_t key) const { return slots_[key % size].load(std::memory_order_relaxed) == key; }
    void take(std::uint64_t key) { slots_[key % size].store(key, std::memory_order_relaxed); }
    void release(std::uint64_t key) { slots_[key % size].store(0, std::memory_order_relaxed); }

private:
    static constexpr std::size_t size = 4096;

    std::array<std::atomic<std::uint64_t>, size> slots_{};
};

struct Tables {
    explicit Tables(std::size_t megabytes) : midgame(megabytes), endgame(megabytes) {}

    search::TranspositionTable<Estimate> midgame;
    search::TranspositionTable<Proof> endgame;
    Claims claims;
    bool shared = false;  // by several threads
    int age = 0;          // added to an entry's depth, so that those of earlier moves give way
};

}  // namespace qiguan::othello
