// By how much a recorded game was won, so that each writer can spell the result in its own way.
#pragma once

#include <optional>

#include "core/game/record.h"

namespace qiguan::othello {

// Black's margin in discs, and whether the game was given up or lost on time before its end.
struct Margin {
    double discs = 0;
    bool resigned = false;
    bool timed_out = false;
};

// From the result in any format's spelling, or else from the moves, or else from the outcome. A win by an
// unknown margin counts as one by 64.
std::optional<Margin> margin_of(const Record& record);

}  // namespace qiguan::othello
