// Seeded random play in any game. It needs no test framework, so the fuzzers use it too.
#pragma once

#include <string>

#include "core/match/match.h"

namespace qiguan::testing {

struct Turn {
    Seat seat = Seat::first;
    std::string typed;
};

// Something legal to do in a match that is not over. In haste it passes or accepts wherever it can.
Turn random_turn(const Match& match, Random& random, bool in_haste = false);

Result<void> take_turn(Match& match, const Turn& turn);

}  // namespace qiguan::testing
