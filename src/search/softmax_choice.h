// Softmax move choice, by which weak levels make mistakes.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/game/engine.h"

namespace qiguan::search {

// Draws a line with probability proportional to exp(lead / temperature), and moves it to the front. `lines`
// are sorted best first, and each has a lead.
void softmax_choice(std::vector<PrincipalVariation>& lines, double temperature, Random& random);

// The logistic curve from a lead to an expected score. A lead of `scale` scores 73%.
double expectation_of(double lead, double scale);

}  // namespace qiguan::search
