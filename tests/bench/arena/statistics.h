// What a run of games says about the first engine's strength.
//
// The two games of a pair share an opening and are not independent, so each pair is one sample.
#pragma once

#include <vector>

#include "tests/bench/arena/config.h"

namespace qiguan::arena {

// Of the first engine's share of the points.
struct Estimate {
    double mean = 0.5;
    double variance = 0;  // of one pair's share
    int pairs = 0;

    // Half the width of the 95% interval.
    double margin() const;
};

// `points` are 1, 0.5 or 0 for each game, in order. An unfinished pair is left out.
Estimate estimate_of(const std::vector<double>& points);

// Infinite for a share of 0 or 1.
double elo_of(double share);

// The SPRT stops at plus or minus this log-likelihood ratio, for error rates of 5%.
inline constexpr double llr_bound = 2.944;

// The log-likelihood ratio of the better hypothesis to the worse.
double log_likelihood_ratio(const Estimate& estimate, const SprtBounds& bounds);

}  // namespace qiguan::arena
