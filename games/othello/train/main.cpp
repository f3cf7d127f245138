// Trains the network of the `pattern` engine by self-play. See docs/dev/training.md.
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "games/othello/engine/engines.h"
#include "games/othello/train/learner.h"
#include "games/othello/train/probcut_fit.h"
#include "train/fit.h"

namespace qiguan::othello {
namespace {

using train::Job;

constexpr int games_per_table = 100;  // so that making the tables costs little

struct Player {
    explicit Player(const Network& network)
        : searcher(pattern_searcher(network, search::best_simd(), tables, counter)) {}

    Tables tables;
    NodeCounter counter;
    std::unique_ptr<Searcher> searcher;
};

Result<std::unique_ptr<Network>> network_of(Job& job) {
    return job.weights.empty() ? untrained_network(job.random) : unpack_network(job.weights);
}

SelfPlay rules_of(const Job& job) {
    return {job.number("depth"), job.number("solved")};
}

Result<void> generate(Job& job) {
    const auto network = network_of(job);
    if (!network) return network.failure();
    return generate_games(job, [&](Random& random) {
        Player player(**network);
        std::string lines;
        for (int game = 0; game < games_per_table; ++game)
            lines += write_game(rules_of(job).play(*player.searcher, random));
        return lines;
    });
}

Result<std::string> fit_candidate(Job& job) {
    const auto network = network_of(job);
    if (!network) return network.failure();
    Learner learner(**network);
    const float lambda = static_cast<float>(job.number("lambda")) / 100;
    const auto add_samples = [lambda](std::vector<Sample>& samples, std::string_view line) -> Result<void> {
        auto game = read_game(line);
        if (!game) return game.failure();
        blend_margins(*game, lambda);
        samples.insert(samples.end(), game->begin(), game->end());
        return {};
    };
    if (const auto done = fit<Sample>(job, learner, job.number("rate") / 100.0, add_samples); !done)
        return done.failure();
    return pack(*learner.quantised());
}

Result<bool> gate(Job& job, const std::string& candidate) {
    const auto old_network = network_of(job);
    const auto new_network = old_network ? unpack_network(candidate) : old_network.failure();
    if (!new_network) return new_network.failure();
    return wins_match(job, [&](Random& random) {
        Player challenger(**new_network);
        Player holder(**old_network);
        const Board opening = random_opening(random);
        const auto points = [&](const Player& mover, const Player& opponent) {
            const int margin = rules_of(job).margin_against(*mover.searcher, *opponent.searcher, opening);
            return margin > 0 ? 1 : margin < 0 ? 0 : 0.5;
        };
        return train::GamePair{points(challenger, holder) + 1 - points(holder, challenger)};
    });
}

Result<void> measure_errors(Job& job) {
    if (job.weights.empty()) return train::error("There is no such file.");
    const auto network = unpack_network(job.weights);
    if (!network) return network.failure();
    print_errors(*Player(**network).searcher, job.number("positions"), job.random);
    return {};
}

}  // namespace
}  // namespace qiguan::othello

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan::othello;
    return qiguan::train::run(
        {.defaults = "minutes=10 games=200000 millions=25 pairs=2000",
         .settings = {{"depth", "6", "of the search in self-play and matches", 1, square_count - 1},
                      {"solved", "14", "empty squares from which games are solved"},
                      {"lambda", "80", "the percentage of a label that comes from later positions", 0, 100},
                      {"rate", "20", "the peak learning rate, in hundredths; 100 suits a start from nothing"},
                      {"positions", "200", "in each phase, for `errors`"}},
         .generate = generate,
         .fit = fit_candidate,
         .gate = gate,
         .commands = {{"errors", "prints the errors of shallow searches, for ProbCut", measure_errors}}},
        {words, words + count});
}
