#include "games/othello/train/learner.h"

#include <cmath>
#include <cstddef>
#include <memory>
#include <vector>

#include "games/othello/engine/engines.h"
#include "tests/games/othello/helpers.h"

namespace qiguan::othello {
namespace {

struct SomeGames {
    SomeGames() {
        for (int game = 0; game < 4; ++game) rules.play(*searcher, random, samples);
    }

    const Network& network = **built_in_network();
    SelfPlay rules{.depth = 1, .solved_from = 6};
    Random random{14};
    Tables tables;
    NodeCounter counter;
    std::unique_ptr<Searcher> searcher = pattern_searcher(network, search::best_simd(), tables, counter);
    std::vector<Sample> samples;
};

TEST_CASE_METHOD(SomeGames, "A self-play game reads back as it was written") {
    samples.clear();
    rules.play(*searcher, random, samples);
    std::vector<Sample> read;
    must(add_samples(read, write_game(samples)));
    REQUIRE(read.size() == samples.size());
    for (std::size_t index = 0; index < read.size(); ++index) {
        CHECK(read[index].board == samples.rbegin()[index].board);
        CHECK(std::abs(read[index].margin - samples.rbegin()[index].margin) < 0.01);
    }
    CHECK(refusal(add_samples(read, "0:f5 3:f5")) == "\"3:f5\" is not a label and a legal move");
}

TEST_CASE_METHOD(SomeGames, "The learner's network is the engine's") {
    for (Sample& sample : samples)
        sample.margin = static_cast<float>(network.evaluate<Portable>(sample.board)) / one_disc;
    Learner learner(network);
    CHECK(learner.error(samples) < 0.3);
    const auto again = learner.quantised();
    for (const Sample& sample : samples)
        REQUIRE(again->evaluate<Portable>(sample.board) == network.evaluate<Portable>(sample.board));
}

TEST_CASE_METHOD(SomeGames, "An untrained network fits the labels, and loses a match to the trained one") {
    const auto untrained = untrained_network(random);
    Learner learner(*untrained);
    const double before = learner.error(samples);
    for (int step = 0; step < 10; ++step) learner.learn(samples, 0.3F);
    CHECK(learner.error(samples) < before / 2);

    Tables other_tables;
    const auto novice = pattern_searcher(*untrained, search::best_simd(), other_tables, counter);
    const Board opening = random_opening(random);
    CHECK(rules.margin_against(*searcher, *novice, opening) > 0);
    CHECK(rules.margin_against(*novice, *searcher, opening) < 0);
}

}  // namespace
}  // namespace qiguan::othello
