// What a run of games says about the first entrant's strength.
//
// The two games of a pair share an opening and so are not independent: the pair is the unit of chance.
#pragma once

#include <vector>

#include "tests/bench/arena/plan.h"

namespace qiguan::arena {

// Of the first entrant's share of the points.
struct Estimate {
    double mean = 0.5;
    double variance = 0;  // of one pair's share
    int pairs = 0;

    // Half the width of the 95% interval.
    double margin() const;
};

// `points` are 1, 0.5 or 0 for each game, in order. A last game without its twin is left out.
Estimate estimate_of(const std::vector<double>& points);

// Infinite for a share of 0 or 1.
double elo_of(double share);

// The sequential test ends at plus or minus this, and then errs one time in twenty.
inline constexpr double decisive_evidence = 2.944;

// The log-likelihood ratio of the better hypothesis to the worse.
double evidence(const Estimate& estimate, const Hypotheses& hypotheses);

}  // namespace qiguan::arena
