#include "games/othello/train/learner.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <memory>
#include <vector>

#include "games/othello/engine/engines.h"
#include "tests/games/othello/helpers.h"

namespace qiguan::othello {
namespace {

struct SomeGames {
    SomeGames() {
        for (int game = 0; game < 4; ++game)
            std::ranges::copy(rules.play(*searcher, random), std::back_inserter(samples));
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
    const std::vector<Sample> game = rules.play(*searcher, random);
    const std::vector<Sample> read = must(read_game(write_game(game)));
    REQUIRE(read.size() == game.size());
    for (std::size_t index = 0; index < read.size(); ++index) {
        CHECK(read[index].board == game[index].board);
        CHECK(read[index].margin == game[index].margin);
        CHECK(read[index].is_random == game[index].is_random);
    }
    CHECK(refusal(read_game("0:f5 3:f5")) == "\"3:f5\" is not a score and a legal move");
}

TEST_CASE("A label takes in the scores that follow it, as far as a random move") {
    std::vector<Sample> game = must(read_game("100:f5 200:d6? 400:c3 -800:d3"));
    blend_margins(game, 0.5F);
    CHECK(game[3].margin == -8);
    CHECK(game[2].margin == 6);
    CHECK(game[1].margin == 2);
    CHECK(game[0].margin == -0.5);
}

TEST_CASE_METHOD(SomeGames, "The learner's network is the engine's") {
    for (Sample& sample : samples)
        sample.margin = static_cast<float>(network.evaluate<Portable>(sample.board) - tempo) / one_disc;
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
