// Trains the network of Othello's `pattern` engine on games that it plays against itself. See
// docs/othello.md.
#include <fmt/core.h>

#include <cmath>
#include <ctime>
#include <filesystem>
#include <map>

#include "core/base/text.h"
#include "core/os/files.h"
#include "games/othello/network/pattern_searcher.h"
#include "games/othello/train/learner.h"
#include "games/othello/train/probcut_fit.h"

namespace qiguan::othello {
namespace {

constexpr std::string_view trainer_usage = R"(Usage: othello learn|errors WEIGHTS [NAME=NUMBER ...]
learn    improves the file, or starts it from nothing if there is none, and rewrites it after each round
  minutes=10     of CPU time, over which the steps shrink
  depth=5        of the search in self-play
  solved=12      empty squares from which the games are solved
  games=16000    in a round
  rate=20        the first steps' length, in hundredths; 100 suits a start from nothing
errors   prints how far shallow searches stray from deep ones, for ProbCut
  positions=200  at each stage
Both take seed=N.
)";

using Settings = std::map<std::string, int, std::less<>>;

// A round's lesson is its own games, and this many times as many positions from the last rounds.
constexpr std::size_t revisions = 2;
constexpr std::size_t rounds_remembered = 16;
constexpr double last_rate_share = 0.15;
constexpr std::size_t trainer_megabytes = 4;

double cpu_minutes() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC / 60;
}

// In discs, on positions that the network has not learnt yet.
double surprise(Searcher& searcher, const std::vector<Sample>& samples) {
    double squares = 0;
    for (const auto& [board, margin] : samples)
        squares += std::pow(
            1.0 * searcher.search(board, 0, -beyond_any_score, beyond_any_score) / one_disc - margin, 2);
    return std::sqrt(squares / samples.size());
}

Result<void> learn_by_playing(Network& network, const std::string& path, const Settings& settings,
                              Random& random) {
    const SelfPlay self_play{settings.at("depth"), settings.at("solved")};
    Learner learner(network);
    std::vector<std::vector<Sample>> rounds;
    for (int games = 0; cpu_minutes() < settings.at("minutes");) {
        Tables tables(trainer_megabytes);
        Effort effort;
        const auto searcher = pattern_searcher(network, search::best_simd(), tables, effort);
        std::vector<Sample> lesson;
        for (int game = 0; game < settings.at("games"); ++game, ++games)
            self_play.play(*searcher, random, lesson);
        const double error = surprise(*searcher, lesson);

        if (rounds.size() == rounds_remembered) rounds.erase(rounds.begin());
        rounds.push_back(lesson);
        if (rounds.size() > 1)
            for (std::size_t left = revisions * lesson.size(); left > 0; --left)
                lesson.push_back(random.pick(rounds[random.below(rounds.size() - 1)]));
        random.shuffle(lesson);
        const double done = std::min(cpu_minutes() / settings.at("minutes"), 1.0);
        learner.loosen();
        learner.learn(lesson, settings.at("rate") / 100.0 * std::lerp(1, last_rate_share, done));
        learner.write(network);

        if (auto written = write_file(path, pack(network)); !written) return written;
        fmt::print(stderr, "{:5.1f} minutes, {} games: {:.3f} discs from the new labels\n", cpu_minutes(),
                   games, error);
    }
    return {};
}

Result<std::unique_ptr<Network>> network_at(const std::string& path) {
    const auto bytes = read_file(path);
    if (!bytes) return bytes.failure();
    return unpack_network(*bytes);
}

Result<void> run_trainer(bool learning, const std::string& path, const Settings& settings) {
    Random random(settings.at("seed") ? settings.at("seed") : fresh_seed());
    const auto network =
        learning && !std::filesystem::exists(path) ? untrained_network(random) : network_at(path);
    if (!network) return network.failure();
    if (learning) return learn_by_playing(**network, path, settings, random);
    Tables tables(trainer_megabytes);
    Effort effort;
    print_errors(*pattern_searcher(**network, search::best_simd(), tables, effort), settings.at("positions"),
                 random);
    return {};
}

bool read_setting(std::string_view word, Settings& settings) {
    const auto parts = split(word, '=');
    const auto setting = settings.find(parts.front());
    const auto number = parse_int(parts.back());
    if (parts.size() != 2 || setting == settings.end() || !number || *number < 1) return false;
    setting->second = *number;
    return setting->first != "depth" || *number < square_count;
}

}  // namespace
}  // namespace qiguan::othello

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan::othello;
    Settings settings{{"minutes", 10}, {"depth", 5},       {"solved", 12}, {"games", 16'000},
                      {"rate", 20},    {"positions", 200}, {"seed", 0}};
    const std::string_view command = count > 2 ? words[1] : "";
    if (command != "learn" && command != "errors") {
        fmt::print(stderr, "{}", trainer_usage);
        return 2;
    }
    for (int index = 3; index < count; ++index)
        if (!read_setting(words[index], settings)) {
            fmt::print(stderr, "\"{}\" is no setting, or its number is out of range.\n{}", words[index],
                       trainer_usage);
            return 2;
        }
    const auto done = run_trainer(command == "learn", words[2], settings);
    if (!done) fmt::print(stderr, "{}: {}\n", words[2], done.error().english());
    return done ? 0 : 1;
}
