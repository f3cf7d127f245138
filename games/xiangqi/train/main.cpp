// Trains the network of the `neural` engine. See docs/dev/training.md.
#include <fmt/format.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/os/files.h"
#include "games/xiangqi/network/network.h"
#include "games/xiangqi/train/endings.h"
#include "games/xiangqi/train/learner.h"
#include "games/xiangqi/train/self_play.h"
#include "games/xiangqi/train/starts.h"
#include "games/xiangqi/train/tuner.h"
#include "train/fit.h"

namespace qiguan::xiangqi::train {
namespace {

using qiguan::train::Job;

constexpr double random_move_share = 0.012;

// Null, which stands for the classic engine, if there are no weights yet.
Result<std::unique_ptr<Weights>> weights_of(const std::string& bytes) {
    if (bytes.empty()) return nullptr;
    return read_weights(bytes);
}

Result<Starts> starts_of(const Job& job) {
    Starts starts;
    for (const std::string_view path : split_words(job.text("records")))
        if (const auto added = starts.add_games(std::string(path)); !added) return added.failure();
    return starts;
}

Result<void> generate(Job& job) {
    const auto weights = weights_of(job.weights);
    const auto starts = weights ? starts_of(job) : weights.failure();
    if (!starts) return starts.failure();
    const double ending_share = job.number("endings") / 100.0;
    static std::optional<EndingTeacher> teacher;  // solved once, for all generations
    if (ending_share > 0 && !teacher) teacher.emplace();
    return generate_games(job, [&](Random& random) {
        if (random.fraction() < ending_share) return write_game(teacher->play(random));
        Player player(weights->get(), {job.number("nodes")});
        return write_game(play_game(starts->draw(random), {&player, &player}, random_move_share, random));
    });
}

Result<std::string> fit_candidate(Job& job) {
    const auto weights = weights_of(job.weights);
    if (!weights) return weights.failure();
    Learner learner = *weights ? Learner(**weights) : Learner(job.random);
    if (const auto done = fit<Sample>(job, learner, job.number("rate") * 1e-6, add_samples); !done)
        return done.failure();
    return write_weights(*learner.quantised());
}

qiguan::train::GamePair play_pair(Player&& first, Player&& second, const Starts& starts, Random& random) {
    const Position start = starts.draw(random);
    const GameRecord as_red = play_game(start, {&first, &second}, 0, random);
    const GameRecord as_black = play_game(start, {&second, &first}, 0, random);
    return {as_red.red_points + 1 - as_black.red_points, write_game(as_red) + write_game(as_black)};
}

Result<bool> gate(Job& job, const std::string& candidate) {
    const auto old_weights = weights_of(job.weights);
    const auto new_weights = old_weights ? weights_of(candidate) : old_weights.failure();
    const auto starts = new_weights ? starts_of(job) : new_weights.failure();
    if (!starts) return starts.failure();
    return wins_match(job, [&](Random& random) {
        const Effort effort{job.number("gate-nodes")};
        return play_pair({new_weights->get(), effort}, {old_weights->get(), effort}, *starts, random);
    });
}

Result<void> tune(Job& job) {
    const auto weights = read_weights(job.weights);
    const auto starts = weights ? starts_of(job) : weights.failure();
    if (!starts) return starts.failure();
    const Effort effort{job.number("microseconds"), Effort::Unit::microseconds};
    auto numbers = numbers_of(tuned);
    auto done = tune_by_spsa(
        job, numbers, [&](std::span<const int> first, std::span<const int> second, Random& random) {
            return play_pair({weights->get(), effort, tuning_of(first)},
                             {weights->get(), effort, tuning_of(second)}, *starts, random);
        });
    for (const auto& number : numbers) fmt::print("{} = {:.0f}\n", number.name, number.value);
    return done;
}

}  // namespace
}  // namespace qiguan::xiangqi::train

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan::xiangqi::train;
    return qiguan::train::run(
        {.defaults = "generations=10 seconds=480 window=100 millions=14 passes=2 pairs=600",
         .settings = {{"records", "", "files of masters' games to start from, separated by spaces"},
                      {"nodes", "600", "for a move in self-play"},
                      {"endings", "15", "the percentage of games that are basic endings, played from tables",
                       0, 100},
                      {"rate", "900", "the peak learning rate, in millionths"},
                      {"gate-nodes", "600", "for a move in the gate's match"},
                      {"microseconds", "5000", "of CPU time for a move in tuning"}},
         .generate = generate,
         .fit = fit_candidate,
         .gate = gate,
         .commands = {{"tune", "prints better numbers for engine/neural/tuning.h, after `pairs` of SPSA",
                       tune}}},
        {words, words + count});
}
