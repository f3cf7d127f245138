#include "train/games.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <mutex>

namespace qiguan::train {
namespace {

// Repeats `play` on each thread while `wants_more`, and appends its lines to the games file. Only `play` runs
// concurrently.
Result<void> play_games(Job& job, const std::function<bool()>& wants_more,
                        const std::function<GamePair(Random&)>& play,
                        const std::function<void(const GamePair&)>& count) {
    std::ofstream file(job.games_path(), std::ios::app);
    file << '\n';  // a stopped run may have left a line unfinished
    std::mutex mutex;
    on_threads(job.number("threads"), [&](int /*number*/) {
        for (std::unique_lock lock(mutex); file && wants_more();) {
            Random random(job.random.next());
            lock.unlock();
            const GamePair games = play(random);
            lock.lock();
            file << games.lines << std::flush;
            count(games);
        }
    });
    if (!file) return error("Cannot write {}.", job.games_path());
    return {};
}

}  // namespace

Result<void> generate_games(Job& job, const std::function<std::string(Random&)>& play) {
    const double start = cpu_seconds();
    std::int64_t games = 0;
    const auto within = [&](std::string_view limit, double used) {
        return job.number(limit) == 0 || used < job.number(limit);
    };
    auto done = play_games(
        job,
        [&] {
            return within("seconds", cpu_seconds() - start) && within("games", games) && !out_of_time(job);
        },
        [&](Random& random) {
            return GamePair{0, play(random)};
        },
        [&](const GamePair& played) { games += std::ranges::count(played.lines, '\n'); });
    fmt::print("Played {} games in {:.0f} s of CPU.\n", games, cpu_seconds() - start);
    return done;
}

Result<void> play_pairs(Job& job, const std::function<GamePair(Random&)>& play,
                        const std::function<void(const GamePair&)>& count) {
    int started = 0;
    return play_games(
        job, [&] { return started++ < job.number("pairs"); }, play, count);
}

Result<bool> wins_match(Job& job, const std::function<GamePair(Random&)>& play) {
    const int pairs = job.number("pairs");
    double lead = 0;  // the mean of a pair's score, less a half
    double squares = 0;
    const auto done = play_pairs(job, play, [&](const GamePair& pair) {
        lead += (pair.points - 1) / 2 / pairs;
        squares += std::pow((pair.points - 1) / 2, 2) / pairs;
    });
    if (!done) return done.failure();
    const double standard_error = std::sqrt(std::max(squares - lead * lead, 0.0) / pairs);
    fmt::print("The candidate scores {:.1f}% +/- {:.1f}% in {} games.\n", 50 + 100 * lead,
               196 * standard_error, 2 * pairs);
    return lead > standard_error;
}

Result<void> read_games(const Job& job, const std::function<Result<void>(std::string_view)>& visit) {
    std::ifstream file(job.games_path(), std::ios::ate);
    if (!file) return error("Cannot read {}.", job.games_path());
    const auto start =
        std::max<std::streamoff>(file.tellg() - (std::streamoff{job.number("window")} << 20), 0);
    std::string line;
    if (file.seekg(start); start > 0) std::getline(file, line);  // skips part of a game
    while (std::getline(file, line))
        if (const auto read = line.empty() ? Result<void>() : visit(line); !read)
            fmt::print(stderr, "{}: skipped a game: {}\n", job.games_path(), read.error().english());
    return {};
}

}  // namespace qiguan::train
