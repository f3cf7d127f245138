#include "games/xiangqi/train/learner.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "games/xiangqi/engine/engines.h"
#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/train/self_play.h"
#include "games/xiangqi/train/starts.h"
#include "games/xiangqi/train/tuner.h"
#include "search/softmax_choice.h"
#include "tests/games/xiangqi/playing.h"
#include "tests/support/sandbox.h"

namespace qiguan::xiangqi::train {
namespace {

TEST_CASE("a game of self-play reads back as it was written, and one that was cut off does not") {
    const auto weights = must(read_weights(built_in_weights()));
    Player neural(weights.get(), {50});
    Player classic(nullptr, {50});
    Random random(5);
    const GameRecord game = play_game(Starts().draw(random), {&neural, &classic}, 0.1, random);
    REQUIRE(game.moves.size() > 5);
    const std::string text = write_game(game);
    const std::string_view line = testing::all_lines(text).front();
    CHECK(write_game(must(read_game(line))) == text);
    for (std::size_t length = 0; length < line.size(); ++length)
        REQUIRE_FALSE(read_game(line.substr(0, length)));
    for (const char* moves : {"\th2e2:5 h2e2:5\t1", "\th2e2:5 h9g7:-2147483648\t1"})
        CHECK(refusal(read_game(std::string(start_fen) + moves)) == "turn 2 is not a legal move and a score");
}

TEST_CASE("a label leans towards what followed, but not past a random move") {
    const auto first_label = [](const std::string& moves) {
        std::vector<Sample> samples;
        must(add_samples(samples, std::string(start_fen) + "\t" + moves + "\t2"));
        return samples.back().expectation;
    };
    CHECK(first_label("h2e2:0 h9g7:0 h0g2:900") > 0.7);
    CHECK(first_label("h2e2:0 h9g7?0 h0g2:900") == Approx(0.5));
}

TEST_CASE("a lead that led to nothing for many moves is labelled nearer a draw") {
    const auto label = [](const std::string& counter, const std::string& result) {
        std::vector<Sample> samples;
        must(add_samples(samples, "2bak4/4a4/4b4/9/9/9/9/9/R8/3K5 w - - " + counter +
                                      " 60\ta1a2:500 c9a7:-500\t" + result));
        return samples.back().expectation;
    };
    CHECK(label("50", "1") < label("5", "1") - 0.04);
    CHECK(label("50", "2") == label("5", "2"));
}

TEST_CASE("games start in the masters' games that are given, and vary") {
    const testing::TemporaryFolder folder;
    Starts starts;
    must(starts.add_games(folder.write("game.pgn", "1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 *")));
    Random random(1);
    std::set<std::uint64_t> keys;
    int on_record = 0;
    for (int draw = 0; draw < 100; ++draw) {
        const Position position = starts.draw(random);
        REQUIRE(check_position(position));
        keys.insert(position.key());
        on_record +=
            position.at(square_at(6, 2)).role == horse && position.at(square_at(6, 7)).role == horse ? 1 : 0;
    }
    CHECK(on_record > 40);
    CHECK(keys.size() > 60);
    CHECK_FALSE(starts.add_games(folder / "missing.pgn"));
}

TEST_CASE("the learner's network is the engine's") {
    const auto weights = must(read_weights(built_in_weights()));
    std::vector<Sample> samples;
    for (const Position& position : random_positions(2)) {
        const int score = Evaluator({*weights}, position).evaluate(position);
        samples.push_back(sample_of(position, search::expectation_of(score, score_one)));
    }
    const Learner learner(*weights);
    CHECK(learner.error(samples) < 1e-4);  // the engine rounds each layer to seven bits
    CHECK((write_weights(*learner.quantised()) == write_weights(*weights)));
}

TEST_CASE("a random network learns to count material") {
    std::vector<Sample> samples;
    for (const Position& position : random_positions(1)) {
        int lead = 0;
        for (const Square square : Squares(position.pieces()))
            lead += role_values[position.at(square).role] *
                    (position.at(square).side == position.turn() ? 1 : -1);
        samples.push_back(sample_of(position, search::expectation_of(lead, score_one)));
    }
    Random random(6);
    Learner learner(random);
    const double before = learner.error(samples);
    for (int step = 0; step < 25; ++step) learner.learn(samples, 0.002F);
    CHECK(learner.error(samples) < before / 4);
}

TEST_CASE("the engine's policy comes to prefer the moves that the learner was taught") {
    std::vector<Sample> samples;
    Random random(7);
    const auto shipped = must(read_weights(built_in_weights()));
    for (const Position& position : random_positions(1))
        if (const MoveList quiet = quiet_moves(position); quiet.size() > 10) {
            const int score = Evaluator({*shipped}, position).evaluate(position);
            samples.push_back(
                sample_of(position, search::expectation_of(score, score_one), random.pick(quiet)));
        }
    REQUIRE(samples.size() > 50);

    Learner learner(*shipped);
    const auto share_preferred = [&] {
        const auto weights = learner.quantised();
        const auto is_preferred = [&](const Sample& sample) {
            const Position position = sample.position();
            const MoveList quiet = quiet_moves(position);
            const auto logits = Evaluator({*weights}, position).rate(position, quiet);
            return quiet[std::max_element(logits.begin(), &logits[quiet.size()]) - logits.begin()] ==
                   sample.best;
        };
        return static_cast<double>(std::ranges::count_if(samples, is_preferred)) /
               static_cast<double>(samples.size());
    };
    CHECK(share_preferred() < 0.2);
    for (int step = 0; step < 40; ++step) learner.learn(samples, 0.001F);
    CHECK(share_preferred() > 0.6);
}

TEST_CASE("the tuner reaches every number of the search, each once") {
    const auto numbers = numbers_of(tuned);
    REQUIRE(numbers.size() == sizeof(Tuning) / sizeof(int));
    std::vector<int> values(numbers.size());
    std::iota(values.begin(), values.end(), 1);
    const auto read_back = numbers_of(tuning_of(values));
    CHECK(std::ranges::equal(read_back, values, {}, &qiguan::train::TunedNumber::value));
}

}  // namespace
}  // namespace qiguan::xiangqi::train
