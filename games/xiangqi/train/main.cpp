// The steps of `make train-xiangqi`. Each reads and writes plain files, so any of them may be stopped.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>

#include "core/base/text.h"
#include "core/os/files.h"
#include "games/xiangqi/train/learner.h"
#include "games/xiangqi/train/opening_book.h"

namespace qiguan::xiangqi::train {
namespace {

constexpr std::string_view usage = R"(usage: xiangqi STEP ...
  play  WEIGHTS GAMES SECONDS NODES      adds games of self-play to the file GAMES
  fit   WEIGHTS GAMES NEW MILLIONS RATE  learns from that many million positions, at RATE millionths
  judge WEIGHTS GAMES NEW PAIRS NODES    plays NEW against WEIGHTS, and exits with 3 unless it is ahead
  book  WEIGHTS BOOK PLIES NODES         works out an opening book
WEIGHTS is a file, or `none` to begin from the classic engine's games and a random network.
)";

constexpr double straying = 0.012;
constexpr std::size_t batch_size = 1024;
constexpr std::size_t most_samples = 16'000'000;  // the latest; they take 2 GB
constexpr std::size_t held_out_games = 50;        // one game in this many is only tested on
constexpr double warming_share = 0.03;

enum ExitStatus : std::uint8_t { succeeded, failed, misused, no_gain };

using Words = std::vector<std::string>;
using MaybeWeights = std::unique_ptr<Weights>;

Failure trouble(const std::string& text) {
    return {Message::verbatim(text)};
}

Failure file_trouble(const std::string& path) {
    return trouble(path + ": " + system_error(errno).english());
}

Result<MaybeWeights> load(const std::string& path) {
    if (path == "none") return MaybeWeights();
    const auto bytes = read_file(path);
    if (!bytes) return bytes.failure();
    auto weights = read_weights(*bytes);
    return weights ? std::move(weights) : trouble(path + ": " + weights.error().english());
}

Result<void> append_to(const std::string& path, std::string_view text) {
    if (!(std::ofstream(path, std::ios::app) << text << std::flush)) return file_trouble(path);
    return {};
}

// A stopped run may have left a line unfinished.
Result<void> end_last_line(const std::string& games) {
    return append_to(games, "\n");
}

Result<void> play(const Weights* weights, const std::string& path, int seconds, int nodes) {
    if (auto ended = end_last_line(path); !ended) return ended;
    Random random(fresh_seed());
    Contestant player(weights, nodes);
    std::size_t games = 0;
    std::size_t turns = 0;
    for (; std::clock() / CLOCKS_PER_SEC < seconds; ++games) {
        const Playout playout = play_out(random_start(random), {&player, &player}, straying, random);
        if (auto kept = append_to(path, write_playout(playout)); !kept) return kept;
        turns += playout.turns.size();
    }
    fmt::print("played {} games, {} positions\n", games, turns);
    return {};
}

struct Lesson {
    std::vector<Sample> training;
    std::vector<Sample> held_out;
};

Result<Lesson> read_samples(const std::string& path) {
    std::ifstream file(path);
    if (!file) return file_trouble(path);
    std::vector<std::string> lines;
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    Lesson lesson;
    lesson.training.reserve(most_samples + batch_size);
    for (std::size_t number = lines.size(); number > 0 && lesson.training.size() < most_samples; --number) {
        if (lines[number - 1].empty()) continue;
        if (const auto playout = read_playout(lines[number - 1]))
            add_samples(number % held_out_games == 0 ? lesson.held_out : lesson.training, *playout);
        else
            fmt::print(stderr, "{}:{}: left out, because {}\n", path, number, playout.error().english());
    }
    if (lesson.training.size() < batch_size || lesson.held_out.empty())
        return trouble(path + " has too few games: play for longer.");
    return lesson;
}

Result<void> fit(const Weights* weights, const std::string& games, const std::string& path, int millions,
                 int rate) {
    auto lesson = read_samples(games);
    if (!lesson) return lesson.failure();
    Random random(fresh_seed());
    Learner learner = weights != nullptr ? Learner(*weights) : Learner(random);
    const double before = learner.error(lesson->held_out);

    const std::size_t steps = millions * std::size_t{1'000'000} / batch_size;
    std::span<const Sample> unseen;
    for (std::size_t step = 0; step < steps; ++step) {
        if (unseen.size() < batch_size) {
            random.shuffle(lesson->training);
            unseen = lesson->training;
        }
        const double done = static_cast<double>(step) / static_cast<double>(steps);
        learner.learn(unseen.first(batch_size),
                      static_cast<float>(rate * 1e-6 * std::min(done / warming_share, 1 - done)));
        unseen = unseen.subspan(batch_size);
    }
    const auto seen =
        std::span(lesson->training).first(std::min(lesson->training.size(), lesson->held_out.size()));
    fmt::print("{} positions; error {:.5f} on them, and from {:.5f} to {:.5f} on games held out\n",
               lesson->training.size(), learner.error(seen), before, learner.error(lesson->held_out));
    return write_file(path, write_weights(*learner.quantised()));
}

// Whether the new weights lead by more than a standard error. The games are kept for training too.
Result<bool> judge(const Weights* weights, const std::string& games, const std::string& path, int pairs,
                   int nodes) {
    const auto new_weights = load(path);
    if (!new_weights) return new_weights.failure();
    if (const auto ended = end_last_line(games); !ended) return ended.failure();
    Random random(fresh_seed());
    Contestant challenger(new_weights->get(), nodes);
    Contestant holder(weights, nodes);
    double sum = 0;
    double squares = 0;
    for (int pair = 0; pair < pairs; ++pair) {
        const Position start = random_start(random);
        const Playout as_red = play_out(start, {&challenger, &holder}, 0, random);
        const Playout as_black = play_out(start, {&holder, &challenger}, 0, random);
        const auto kept = append_to(games, write_playout(as_red) + write_playout(as_black));
        if (!kept) return kept.failure();
        const double lead = (as_red.red_points - as_black.red_points) / 2;
        sum += lead;
        squares += lead * lead;
    }
    const double lead = sum / pairs;
    const double error = std::sqrt((squares / pairs - lead * lead) / pairs);
    fmt::print("{} scores {:.1f}% +/- {:.1f}% in {} games\n", path, 50 + 100 * lead, 196 * error, 2 * pairs);
    fmt::print("{}\n", lead > error ? "That is a gain." : "That is no clear gain.");
    return lead > error;
}

Result<void> work_out_book(const Weights* weights, const std::string& path, int plies, int nodes) {
    Contestant analyst(weights, nodes);
    return write_file(path, explore_openings(analyst, plies));
}

template <class Value>
ExitStatus status_of(const Result<Value>& result) {
    if (!result) fmt::print(stderr, "{}\n", result.error().english());
    return result ? succeeded : failed;
}

// Every step ends with two numbers.
ExitStatus run(const Words& words) {
    const std::string step = words.empty() ? "" : words[0];
    const std::size_t count = step == "fit" || step == "judge" ? 6 : 5;
    const bool known = (count == 6 || step == "play" || step == "book") && words.size() == count;
    const int first = known ? parse_int(words[count - 2]).value_or(0) : 0;
    const int second = known ? parse_int(words[count - 1]).value_or(0) : 0;
    if (first <= 0 || second <= 0) {
        fmt::print(stderr, "{}", usage);
        return misused;
    }
    const auto loaded = load(words[1]);
    if (!loaded) return status_of(loaded);
    const Weights* weights = loaded->get();

    if (step == "play") return status_of(play(weights, words[2], first, second));
    if (step == "fit") return status_of(fit(weights, words[2], words[3], first, second));
    if (step == "book") return status_of(work_out_book(weights, words[2], first, second));
    const auto gains = judge(weights, words[2], words[3], first, second);
    return gains && !*gains ? no_gain : status_of(gains);
}

}  // namespace
}  // namespace qiguan::xiangqi::train

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    return qiguan::xiangqi::train::run({words + 1, words + count});
}
