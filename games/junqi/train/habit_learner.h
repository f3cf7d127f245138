// Learns the habits of dark mode's players, one position at a time.
#pragma once

#include "games/junqi/two/engine/sampled_armies.h"
#include "games/junqi/two/rules/state.h"

namespace qiguan::junqi {

// A step up the likelihood of the true army: its gradient is the truth less what the samples believe.
void learn_evidence(Habits& habits, const Deductions& deductions, const PieceBeliefs& beliefs,
                    const KindAssignment& truth);

// Counts each attack that was open to the side to move as made or not.
void learn_attacks(Habits& habits, const State& referee, Move played);

}  // namespace qiguan::junqi
