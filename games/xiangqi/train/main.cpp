// Trains the network of the `neural` engine. See docs/dev/training.md.
#include <memory>
#include <string>

#include "core/os/files.h"
#include "games/xiangqi/network/network.h"
#include "games/xiangqi/train/learner.h"
#include "games/xiangqi/train/self_play.h"
#include "train/fit.h"

namespace qiguan::xiangqi::train {
namespace {

using qiguan::train::Job;

constexpr double random_move_share = 0.012;

// Null, which stands for the classic engine, if there are no weights yet.
Result<std::unique_ptr<Network>> network_of(const std::string& bytes) {
    if (bytes.empty()) return nullptr;
    const auto weights = read_weights(bytes);
    if (!weights) return weights.failure();
    return std::make_unique<Network>(**weights);
}

Result<void> generate(Job& job) {
    const auto network = network_of(job.weights);
    if (!network) return network.failure();
    return generate_games(job, [&](Random& random) {
        Player player(network->get(), job.number("nodes"));
        return write_game(play_game(random_start(random), {&player, &player}, random_move_share, random));
    });
}

Result<std::string> fit_candidate(Job& job) {
    const auto weights = job.weights.empty() ? std::unique_ptr<Weights>() : read_weights(job.weights);
    if (!weights) return weights.failure();
    Learner learner = *weights ? Learner(**weights) : Learner(job.random);
    if (const auto done = fit(job, learner, job.number("rate") * 1e-6, add_samples); !done)
        return done.failure();
    return write_weights(*learner.quantised());
}

Result<bool> gate(Job& job, const std::string& candidate) {
    const auto old_network = network_of(job.weights);
    const auto new_network = old_network ? network_of(candidate) : old_network.failure();
    if (!new_network) return new_network.failure();
    return wins_match(job, [&](Random& random) {
        Player challenger(new_network->get(), job.number("gate-nodes"));
        Player holder(old_network->get(), job.number("gate-nodes"));
        const Position start = random_start(random);
        const GameRecord as_red = play_game(start, {&challenger, &holder}, 0, random);
        const GameRecord as_black = play_game(start, {&holder, &challenger}, 0, random);
        return qiguan::train::GamePair{as_red.red_points + 1 - as_black.red_points,
                                       write_game(as_red) + write_game(as_black)};
    });
}

}  // namespace
}  // namespace qiguan::xiangqi::train

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan::xiangqi::train;
    return qiguan::train::run({.defaults = "generations=10 seconds=900",
                               .settings = {{"nodes", "200", "for a move in self-play"},
                                            {"rate", "1500", "the peak learning rate, in millionths"},
                                            {"gate-nodes", "1000", "for a move in the gate's match"}},
                               .generate = generate,
                               .fit = fit_candidate,
                               .gate = gate},
                              {words, words + count});
}
