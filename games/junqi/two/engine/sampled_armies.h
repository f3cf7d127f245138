// Whole enemy armies that fit everything a seat has seen, each drawn as often as the clues make it likely.
//
// A search narrows them down as it imagines battles. So what it learns of one piece tells on all the others:
// an army has only one marshal, and one flag.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/junqi/common/engine/prior.h"
#include "games/junqi/two/network/habits.h"

namespace qiguan::junqi {

// Some of the samples, with a bit for each.
struct SampleSet {
    static constexpr int word_bits = 64;
    static constexpr int capacity = 1024;

    // About this share of all the samples. A smaller share is always part of a larger one.
    static SampleSet share(float share);

    int count() const;
    SampleSet operator&(const SampleSet& other) const;
    SampleSet operator|(const SampleSet& other) const;
    SampleSet operator~() const;

    std::array<std::uint64_t, capacity / word_bits> words{};
};

// For each piece of Deductions::hidden_pieces.
using PieceBeliefs = std::array<Belief, army_size>;

class SampledArmies {
public:
    // `count` is a multiple of 64. At least one army must be consistent with the deductions.
    SampledArmies(const Deductions& deductions, const Habits& habits, int count, std::uint64_t seed);

    const SampleSet& all() const { return all_; }
    // The samples in which a piece is of this kind.
    const SampleSet& where(int piece, Kind kind) const { return where_[piece][kind]; }
    // The share of these samples in which each piece is of each kind.
    PieceBeliefs beliefs(const SampleSet& samples) const;

private:
    int words_;
    SampleSet all_;
    std::array<KindSet, army_size> kinds_{};
    std::vector<ByKind<SampleSet>> where_{army_size};
};

}  // namespace qiguan::junqi
