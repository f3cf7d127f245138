#include "core/session/resignation.h"

#include <string>
#include <vector>

#include "tests/core/nim.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

const Score level_score{.lead = 0};
const Score lost_score{.expectation = 0.01, .lead = -5};

// A letter for each move: r where the computer resigns.
std::string decisions(const Player& player, const std::vector<Score>& scores) {
    ResignPolicy policy;
    std::string letters;
    for (const Score& score : scores)
        letters += policy.gives_up(nim(), player, {.lines = {{{"1"}, score}}}) ? 'r' : '.';
    return letters;
}

}  // namespace

TEST_CASE("the computer resigns after three hopeless moves running, but never to a beginner") {
    const std::vector scores{level_score, lost_score, lost_score, level_score,
                             lost_score,  lost_score, lost_score};
    CHECK(decisions({.level = lowest_resigning_level}, scores) == "......r");
    CHECK(decisions({.level = 1, .move_time = Milliseconds{100}}, scores) == "......r");
    CHECK(decisions({.level = lowest_resigning_level - 1}, scores) == ".......");
}

TEST_CASE("the computer plays on in a narrow loss, a handicap game, and just before mate") {
    const Player strongest{.level = highest_level};
    const Score narrow{.expectation = 0, .lead = -1, .exact = true};
    CHECK(decisions(strongest, {level_score, narrow, narrow, narrow}) == "....");
    const Score worse{.expectation = 0, .lead = -7};
    CHECK(decisions(strongest, {lost_score, lost_score, lost_score, worse, worse, worse}) == ".....r");
    const auto mated_in = [](int moves) { return Score{.expectation = 0, .mate = -moves}; };
    CHECK(decisions(strongest, {mated_in(4), mated_in(3), mated_in(2), mated_in(1)}) == "....");
    CHECK(decisions(strongest, {mated_in(9), mated_in(8), mated_in(7)}) == "..r");
}

TEST_CASE("an engine's own wish to resign holds from the same level") {
    const Analysis wish{.lines = {{{"1"}, level_score}}, .resigns = true};
    CHECK(ResignPolicy().gives_up(nim(), {.level = lowest_resigning_level}, wish));
    CHECK_FALSE(ResignPolicy().gives_up(nim(), {.level = 1}, wish));
}

}  // namespace qiguan::testing
