// Trains Go's built-in network to copy a stronger one. See docs/go-network.md.
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "games/go/engine/net.h"
#include "games/go/game.h"
#include "games/go/train/samples.h"
#include "games/go/train/teacher.h"
#include "search/weights_file.h"
#include "train/games.h"
#include "train/trainer.h"

namespace qiguan::go::train {
namespace {

using qiguan::train::error;
using qiguan::train::Job;

constexpr std::size_t samples_per_round = 2000;  // for each thread, between two writes

Result<void> label(Job& job) {
    const std::string path = job.text("work") + "-samples";
    auto count = resume_samples(path);
    const auto bytes = count ? search::read_weights_file(job.text("teacher"), {}) : count.failure();
    const auto teacher = bytes ? read_network(*bytes) : bytes.failure();
    const auto excluded = teacher ? read_file(job.text("excluded")) : teacher.failure();
    auto records = excluded ? read_file(job.text("records"), limits::weights_bytes) : excluded.failure();
    if (!records) return records.failure();
    const GameCorpus corpus(*std::move(records), *excluded);

    std::ofstream file(path, std::ios::app | std::ios::binary);
    while (std::cmp_less(*count, job.number("labels")) && !out_of_time(job)) {
        std::vector<std::vector<std::string>> packed(job.number("threads"));
        qiguan::train::on_threads(job.number("threads"), [&](int number) {
            packed[number] =
                label_positions(*teacher, corpus, samples_per_round, Random(derive_seed(*count, number)));
        });
        for (const auto& some : packed) {
            if (!(file << join(some, "")).flush()) return error("Cannot write {}.", path);
            *count += some.size();
        }
        fmt::print("{} samples, from {} recorded games and its own\n", *count, corpus.size());
        std::fflush(stdout);
    }
    return {};
}

// fit.py saves the candidate as it goes, so one that exists is trained further.
Result<std::string> fit(Job& job) {
    const std::string path = job.candidate_path();
    if (!job.weights.empty() && !std::filesystem::exists(path))
        if (const auto copied = write_file(path, job.weights); !copied) return copied.failure();
    std::vector<std::string> words{job.text("python"),
                                   "-B",
                                   "games/go/train/fit.py",
                                   job.text("work") + "-samples",
                                   path,
                                   "--seen",
                                   job.text("seen"),
                                   "--minutes",
                                   job.text("fit_minutes"),
                                   "--kernels",
                                   job.text("kernels"),
                                   "--threads",
                                   job.text("threads"),
                                   "--shape",
                                   job.text("blocks"),
                                   job.text("channels")};
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    pid_t child = 0;
    int status = 0;
    std::fflush(stdout);
    if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0 ||
        waitpid(child, &status, 0) != child || status != 0)
        return error("fit.py failed under {}.", words[0]);
    return read_file(path);
}

// Black's result, at equal CPU time. A game that does not end is a draw.
double play_game(const Job& job, const PerColor<Engine*>& engines, GoGame game, Random& random) {
    for (int ply = 0; ply < 3 * most_points && !game.status().outcome; ++ply) {
        const Seat seat = next_to_act(game.status());
        const SearchLimits limits{
            .move_time = Milliseconds(job.number("movetime")), .seed = random.next(), .cpu_time = true};
        const Analysis analysis = *engines[color_of(seat)]->think(game, seat, limits, {}, {});
        if (analysis.resigns) return seat == Seat::first ? 0 : 1;
        (void)game.apply(seat, analysis.lines.front().actions.front());
    }
    return game.state().is_counted() ? result_of(game.state().count().margin()) : 0.5;
}

Result<bool> gate(Job& job, const std::string& /*candidate*/) {
    if (job.weights.empty()) return true;
    for (const std::string& path : {job.candidate_path(), job.weights_path})
        if (const auto trial = net_engine()
                                   .create({{"net", path}})
                                   ->think(GoGame(Position({}, {})), Seat::first, {.nodes = 1}, {}, {});
            !trial)
            return trial.failure();
    return wins_match(job, [&](Random& random) {
        const auto candidate = net_engine().create({{"net", job.candidate_path()}});
        const auto champion = net_engine().create({{"net", job.weights_path}});
        // The first moves are by a level that samples its policy, so that the pairs differ.
        GoGame start(Position({.size = job.number("size")}, {}));
        for (const Seat seat : {Seat::first, Seat::second, Seat::first, Seat::second}) {
            const auto analysis = champion->think(start, seat, {.level = 4, .seed = random.next()}, {}, {});
            (void)start.apply(seat, analysis->lines.front().actions.front());
        }
        return qiguan::train::GamePair{play_game(job, {candidate.get(), champion.get()}, start, random) + 1 -
                                       play_game(job, {champion.get(), candidate.get()}, start, random)};
    });
}

}  // namespace
}  // namespace qiguan::go::train

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan::go;
    return qiguan::train::run(
        {.defaults = "generations=1 pairs=50",
         .settings = {{"teacher", "", "the network to copy"},
                      {"records", "/dev/null", "an SGF collection to take positions from"},
                      {"excluded", "/dev/null", "an SGF collection of games to take none from"},
                      {"labels", "2000000", "samples that the work file is to hold"},
                      {"seen", "20000000", "samples that the network is to have seen in all"},
                      {"fit_minutes", "inf", "of wall time, by which the fit anneals and ends"},
                      {"blocks", "6", "of a new network, or to grow a smaller one to", 1, 1000},
                      {"channels", "48", "of a new network, or to grow a smaller one to", 1, most_channels},
                      {"python", "/usr/bin/python3", "one that has PyTorch"},
                      {"kernels", "build/train/go-kernels.so", "convolution.cpp, as a shared library"},
                      {"size", "19", "of the gate's board", smallest_size, largest_size},
                      {"movetime", "50", "milliseconds of CPU for a move in the gate"}},
         .generate = train::label,
         .fit = train::fit,
         .gate = train::gate},
        {words, words + count});
}
