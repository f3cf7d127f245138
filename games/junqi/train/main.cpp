// Trains the network of one mode of two-player Junqi by self-play. See docs/dev/training.md.
#include <string>
#include <string_view>
#include <vector>

#include "games/junqi/train/learner.h"
#include "games/junqi/train/self_play.h"
#include "games/junqi/two/rules/options.h"
#include "train/fit.h"

namespace qiguan::junqi {
namespace {

using train::Job;

constexpr double random_move_share = 0.01;

Result<Network> network_of(Job& job) {
    const auto options = complete_options(rule_options(), {{"mode", job.text("mode")}});
    if (!options) return options.failure();
    const Mode mode = rules_of(*options).mode;
    return job.weights.empty() ? untrained_network(mode, job.random) : unpack_network(mode, job.weights);
}

Result<void> generate(Job& job) {
    const auto network = network_of(job);
    if (!network) return network.failure();
    const ByArmy<const Network*> players{&*network, &*network};
    return generate_games(job, [&](Random& random) {
        return line_of(play_game(players, random_start(players, random), job.number("nodes"),
                                 random_move_share, random));
    });
}

Result<std::string> fit_candidate(Job& job) {
    auto network = network_of(job);
    if (!network) return network.failure();
    Labeller labeller(*network, static_cast<float>(job.number("lambda")) / 100, job.number("share") / 100.0,
                      job.random);
    Learner learner(*network);
    const auto done = train::fit<Sample>(
        job, learner, job.number("rate") * 1e-6, [&](std::vector<Sample>& samples, std::string_view line) {
            const auto game = read_played_game(network->mode, line);
            return game ? labeller.add_samples(samples, *game) : game.failure();
        });
    if (!done) return done.failure();
    return pack(*network);
}

Result<bool> gate(Job& job, const std::string& candidate) {
    const auto holder = network_of(job);
    const auto challenger = holder ? unpack_network(holder->mode, candidate) : holder.failure();
    if (!challenger) return challenger.failure();
    return wins_match(job, [&](Random& random) {
        const Diagram start = random_start({&*holder, &*challenger}, random);
        const auto reds_value = [&](const Network& for_red, const Network& for_blue) {
            return play_game({&for_red, &for_blue}, start, job.number("nodes"), 0, random).result;
        };
        return train::GamePair{1 + (reds_value(*challenger, *holder) - reds_value(*holder, *challenger)) / 2};
    });
}

}  // namespace
}  // namespace qiguan::junqi

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan::junqi;
    return qiguan::train::run(
        {.defaults = "minutes=10 seconds=55 window=16 passes=1 pairs=200",
         .settings = {{"mode", "open", "the one that the weights are for: open, dark or flip"},
                      {"nodes", "250",
                       "for a move in self-play and matches; the first ply is always searched"},
                      {"lambda", "75", "of TD(lambda) for each ply, in percent", 0, 100},
                      {"share", "40", "of the positions that a fit takes, in percent", 1, 100},
                      {"rate", "1200", "the peak learning rate, in millionths"}},
         .generate = generate,
         .fit = fit_candidate,
         .gate = gate},
        {words, words + count});
}
