#include "core/base/glicko.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace qiguan {
namespace {

constexpr double glicko2_scale = 173.7178;
constexpr double volatility_constraint = 0.5;  // the paper's tau
constexpr double volatility_tolerance = 1e-6;

// The paper's g: a result counts for less against an opponent whose rating is uncertain.
double certainty_weight(const Rating& opponent) {
    const double phi = opponent.deviation / glicko2_scale;
    return 1 / std::sqrt(1 + 3 * phi * phi / (std::numbers::pi * std::numbers::pi));
}

// Step 5 of the paper: the root of f, by the Illinois method.
double next_volatility(double volatility, double phi, double variance, double improvement) {
    constexpr double tau = volatility_constraint;
    const double start = std::log(volatility * volatility);
    const double spread = phi * phi + variance;
    const double surprise = improvement * improvement - spread;
    const auto f = [&](double x) {
        const double square = std::exp(x);
        return square * (surprise - square) / (2 * (spread + square) * (spread + square)) -
               (x - start) / (tau * tau);
    };
    double a = start;
    double b = surprise > 0 ? std::log(surprise) : start - tau;
    while (surprise <= 0 && f(b) < 0) b -= tau;
    for (double f_a = f(a), f_b = f(b); std::abs(b - a) > volatility_tolerance;) {
        const double c = a + (a - b) * f_a / (f_b - f_a);
        const double f_c = f(c);
        const bool crossed = f_c * f_b <= 0;
        a = crossed ? b : a;
        f_a = crossed ? f_b : f_a / 2;
        b = c;
        f_b = f_c;
    }
    return std::exp(a / 2);
}

}  // namespace

double expected_score(const Rating& player, const Rating& opponent) {
    return 1 / (1 + std::exp(-certainty_weight(opponent) * (player.value - opponent.value) / glicko2_scale));
}

Rating rate(const Rating& player, std::span<const RatedGame> games) {
    if (games.empty()) return after_idle_periods(player, 1);
    double information = 0;
    double excess = 0;  // of the scores over those expected
    for (const RatedGame& game : games) {
        const double weight = certainty_weight(game.opponent);
        const double expected = expected_score(player, game.opponent);
        information += weight * weight * expected * (1 - expected);
        excess += weight * (game.score - expected);
    }
    const double phi = player.deviation / glicko2_scale;
    const double volatility = next_volatility(player.volatility, phi, 1 / information, excess / information);
    const double new_phi_squared = 1 / (1 / (phi * phi + volatility * volatility) + information);
    return {player.value + glicko2_scale * new_phi_squared * excess,
            glicko2_scale * std::sqrt(new_phi_squared), volatility};
}

Rating after_idle_periods(Rating player, double periods) {
    const double drift = glicko2_scale * player.volatility * std::sqrt(std::max(periods, 0.0));
    player.deviation = std::min(std::hypot(player.deviation, drift), Rating{}.deviation);
    return player;
}

}  // namespace qiguan
