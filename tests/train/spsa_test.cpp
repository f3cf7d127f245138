#include "train/spsa.h"

#include <array>
#include <cstdlib>
#include <span>

#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::train {
namespace {

TEST_CASE("tuning moves each number to its best value, though most results are luck") {
    const testing::TemporaryFolder folder;
    Job job{.settings = {{"work", folder / "toy"}, {"threads", "1"}, {"pairs", "20000"}}};
    std::array<TunedNumber, 3> numbers{{{"too low", 0, 10}, {"too high", 900, 100}, {"right", 7, 2}}};
    const auto weakness = [](std::span<const int> values) {
        return std::abs(values[0] - 50) / 10.0 + std::abs(values[1] - 400) / 100.0 +
               std::abs(values[2] - 7) / 2.0;
    };
    testing::must(tune_by_spsa(job, numbers, [&](auto first, auto second, Random& random) {
        return GamePair{random.fraction() < 0.5 + 0.03 * (weakness(second) - weakness(first)) ? 2.0 : 0.0};
    }));
    CHECK(numbers[0].value == Approx(50).margin(5));
    CHECK(numbers[1].value == Approx(400).margin(50));
    CHECK(numbers[2].value == Approx(7).margin(1));
}

}  // namespace
}  // namespace qiguan::train
