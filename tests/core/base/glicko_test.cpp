#include "core/base/glicko.h"

#include <array>
#include <cmath>

#include "tests/support/testing.h"

namespace qiguan::testing {

TEST_CASE("Glicko-2 gives the result of the worked example in Glickman's paper") {
    const Rating player{1500, 200, 0.06};
    const std::array<RatedGame, 3> games{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
    CHECK(std::abs(expected_score(player, games[0].opponent) - 0.639) < 0.001);
    CHECK(std::abs(expected_score(player, games[1].opponent) - 0.432) < 0.001);
    CHECK(std::abs(expected_score(player, games[2].opponent) - 0.303) < 0.001);

    // The paper rounds at every step.
    const Rating after = rate(player, games);
    CHECK(std::abs(after.value - 1464.06) < 0.02);
    CHECK(std::abs(after.deviation - 151.52) < 0.01);
    CHECK(std::abs(after.volatility - 0.05999) < 0.00001);
}

TEST_CASE("an upset raises a rating's volatility") {
    const std::array<RatedGame, 1> upset{{{{2400, 30}, 1}}};
    const Rating after = rate({1500, 50, 0.06}, upset);
    CHECK(after.value > 1510);
    CHECK(after.volatility > 0.06);
}

TEST_CASE("a rating without games keeps its value and grows uncertain, up to a newcomer's") {
    const Rating idle = rate({1700, 200, 0.06}, {});
    CHECK(idle.value == 1700);
    CHECK(std::abs(idle.deviation - 200.27) < 0.01);
    CHECK(after_idle_periods(idle, 1e6).deviation == Rating{}.deviation);
}

}  // namespace qiguan::testing
