// Which flips a search should try, and what they may turn up.
#pragma once

#include "games/junqi/two/rules/position.h"

namespace qiguan::junqi {

struct FlipOutcome {
    Unit unit;
    float chance;
};

inline constexpr int most_flip_outcomes = 2 * kind_count;
using FlipOutcomes = search::FixedList<FlipOutcome, most_flip_outcomes>;

// Every kind that is face down. If those are more than `most`, that many stand in for them, evenly spaced in
// the order of army and rank.
FlipOutcomes flip_outcomes(const Position& position, int most);

// The face-down piece that the side to move would most like to turn up: beside its own camps or free ones,
// and out of the enemy's reach. `among` is not empty.
Square most_promising_flip(const Position& position, Bitboard among);

}  // namespace qiguan::junqi
