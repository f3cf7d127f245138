#include <optional>
#include <string>
#include <vector>

#include "games/junqi/train/habit_learner.h"
#include "games/junqi/train/learner.h"
#include "games/junqi/train/self_play.h"
#include "games/junqi/two/rules/notation.h"
#include "tests/support/testing.h"

namespace qiguan::junqi {
namespace {

using testing::must;

PlayedGame game_by(const Network& network, Random& random) {
    const ByArmy<const Network*> players{&network, &network};
    return play_game(players, random_start(players, random), 1, 0.05, random);
}

TEST_CASE("a game of self-play reads back as it was written, and a cut one is refused") {
    const Mode mode = GENERATE(Mode::open, Mode::dark, Mode::flip);
    Random random(1);
    const std::string line = line_of(game_by(built_in_network(mode), random));
    CHECK(line_of(must(read_played_game(mode, line.substr(0, line.size() - 1)))) == line);
    CHECK_FALSE(read_played_game(mode, line.substr(0, line.size() / 2)));
}

TEST_CASE("labels blend the values with the result, and stop at a random move") {
    PlayedGame game{.start = {Position()},
                    .plies = {{.value = 0.2F, .is_random = true}, {.value = 0.4F}, {}},
                    .result = 1};
    const std::vector<Turn> turns{{red}, {blue}, {red}};
    CHECK_THAT(labels_of(game, turns, red, 0.5F), Catch::Approx(std::vector{0.2F, 0.3F, 1.0F}).margin(0.002));
    // In dark mode only the viewer's own values count.
    game.start.position = Position({.mode = Mode::dark});
    CHECK_THAT(labels_of(game, turns, blue, 0.5F),
               Catch::Approx(std::vector{0.05F, 0.05F, -1.0F}).margin(0.002));
}

TEST_CASE("a label leaves out the luck of later flips") {
    const PlayedGame game{.start = {Position({.mode = Mode::flip})}, .plies = {{}, {}, {}}, .result = 1};
    CHECK_THAT(labels_of(game, {{red, 0.5F}, {blue, -0.25F}, {red}}, red, 1),
               Catch::Approx(std::vector{0.25F, 0.75F, 1.0F}).margin(0.005));
}

TEST_CASE("the learner fits a game, and the engine reads the same leads from its weights file") {
    const Mode mode = GENERATE(Mode::open, Mode::dark, Mode::flip);
    Random random(2);
    Network network = untrained_network(mode, random);
    std::vector<Sample> samples;
    must(Labeller(network, 0.9F, 0.3, random).add_samples(samples, game_by(built_in_network(mode), random)));
    REQUIRE(samples.size() > 3);
    Learner learner(network);
    const double before = learner.error(samples);
    for (int step = 0; step < 40; ++step) learner.learn(samples, 0.002);
    CHECK(learner.error(samples) < before / 2);

    const std::string bytes = pack(network);
    CHECK_FALSE(unpack_network(mode == Mode::open ? Mode::flip : Mode::open, bytes));
    const Network unpacked = must(unpack_network(mode, bytes));
    for (Sample& sample : samples) {
        Inputs inputs;
        for (const Input& input : sample.inputs) inputs.push_back(input);
        FirstLayer sums{};
        unpacked.accumulate(sums, inputs);
        sample.value = value_of_lead(unpacked.lead(sums, sample.material_lead));
    }
    CHECK(learner.error(samples) < 1e-4);
}

TEST_CASE("an attack that is made grows likelier, and one that is passed up less so") {
    const State referee(must(read_diagram("1l3/5/5/5/5/g3h/A3H/5/5/5/5/1L3 r", {.mode = Mode::dark})),
                        std::nullopt, false);
    const Move attack = must(read_move("a6-a7"));
    const Material material(piece_counts(referee.position()));
    Habits habits{};
    auto& chances = habits.attack_chances[situation_of(referee.exposure(), attack, captain)];
    chances.fill(0.5F);
    learn_attacks(habits, referee, attack);
    CHECK(chances[material.role({red, marshal})] > 0.5F);
    CHECK(chances[material.role({red, lieutenant})] < 0.5F);
    CHECK(chances[bomb] == 0.5F);
}

}  // namespace
}  // namespace qiguan::junqi
