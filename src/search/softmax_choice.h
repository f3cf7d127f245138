// How weak levels err: they prefer good moves, but not always the best.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/game/engine.h"

namespace qiguan::search {

// Moves one line to the front. Each `temperature` of lead that a line gives up makes it e times less
// likely, so small slips are common and gross ones rare. Lines come best first, and have a lead.
void softmax_choice(std::vector<PrincipalVariation>& lines, double temperature, Random& random);

// The expectation of a lead, where `scale` is the lead that wins about three games in four.
double expectation_of(double lead, double scale);

}  // namespace qiguan::search
