#include "tests/bench/arena/statistics.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace qiguan::arena {
namespace {

constexpr double deviations_for_95 = 1.96;
constexpr double widest_variance = 0.25;  // of anything between 0 and 1

double share_of(double elo) {
    return 1 / (1 + std::pow(10, -elo / 400));
}

}  // namespace

double Estimate::margin() const {
    return deviations_for_95 * std::sqrt(variance / std::max(pairs, 1));
}

Estimate estimate_of(const std::vector<double>& points) {
    std::vector<double> shares;
    for (std::size_t game = 1; game < points.size(); game += 2)
        shares.push_back((points[game - 1] + points[game]) / 2);
    Estimate estimate{.mean = 0, .pairs = static_cast<int>(shares.size())};
    if (shares.empty()) return {};
    for (const double share : shares) estimate.mean += share;
    estimate.mean /= estimate.pairs;
    // Half a lost pair and half a won one are thrown in, or a short run of equal pairs would look certain.
    double squares = (std::pow(estimate.mean, 2) + std::pow(1 - estimate.mean, 2)) / 2;
    for (const double share : shares) squares += std::pow(share - estimate.mean, 2);
    estimate.variance = std::min(squares / estimate.pairs, widest_variance);
    return estimate;
}

double elo_of(double share) {
    share = std::clamp(share, 0.0, 1.0);
    return 400 * (std::log10(share) - std::log10(1 - share));
}

double log_likelihood_ratio(const Estimate& estimate, const SprtBounds& bounds) {
    if (estimate.pairs == 0) return 0;
    const double worse = share_of(bounds.worse);
    const double better = share_of(bounds.better);
    return estimate.pairs * (better - worse) * (2 * estimate.mean - worse - better) / (2 * estimate.variance);
}

}  // namespace qiguan::arena
