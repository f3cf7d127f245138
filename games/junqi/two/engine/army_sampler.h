// Samples whole enemy armies, to estimate what each hidden piece is.
//
// Deductions says which armies are possible. Each is weighted by how sensible its layout is, and by how well
// it explains which pieces have attacked.
#pragma once

#include <array>
#include <cstdint>

#include "core/base/random.h"
#include "games/junqi/common/engine/prior.h"
#include "games/junqi/two/engine/piece_square_tables.h"
#include "games/junqi/two/rules/deductions.h"

namespace qiguan::junqi {

// A Markov chain over the armies that are consistent with the deductions. There must be at least one.
class ArmySampler {
public:
    ArmySampler(const Deductions& deductions, std::uint64_t seed);
    const KindAssignment& next();

private:
    void step();

    std::array<Belief, army_size> weights_{};
    search::FixedList<int, army_size> uncertain_;  // the pieces that can still be more than one kind
    KindAssignment army_;
    Random random_;
};

// The share of the samples in which each piece is of each kind. Known pieces are included.
Beliefs sampled_beliefs(const Position& view, const Deductions& deductions, int samples, std::uint64_t seed);

}  // namespace qiguan::junqi
