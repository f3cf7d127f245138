#include "search/softmax_choice.h"

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "tests/support/testing.h"

namespace qiguan::search {
namespace {

std::string order_after_choice(double temperature, Random& random) {
    std::vector<PrincipalVariation> lines{{{"a"}, {.lead = 1}}, {{"b"}, {.lead = 0}}, {{"c"}, {.lead = -50}}};
    softmax_choice(lines, temperature, random);
    return lines[0].actions[0] + lines[1].actions[0] + lines[2].actions[0];
}

}  // namespace

TEST_CASE("a slip of one temperature is e times rarer than the best move, and a blunder does not happen") {
    Random random(1);
    std::map<std::string, double> counts;
    for (int round = 0; round < 10'000; ++round) ++counts[order_after_choice(1, random)];
    CHECK(counts.size() == 2);
    CHECK(counts["abc"] / counts["bac"] == Approx(std::exp(1)).epsilon(0.1));
    CHECK(order_after_choice(0, random) == "abc");
}

TEST_CASE("the expectation of a lead is even at nothing and the same for both sides") {
    CHECK(expectation_of(0, 3) == 0.5);
    CHECK(expectation_of(3, 3) == Approx(0.73).margin(0.01));
    CHECK(expectation_of(5, 3) + expectation_of(-5, 3) == Approx(1));
    CHECK(expectation_of(-1e9, 1) == 0);
}

}  // namespace qiguan::search
