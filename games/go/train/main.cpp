// Labels positions with a teacher network, for fit.py. See docs/go-network.md.
#include <fmt/format.h>

#include <fstream>
#include <thread>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "games/go/train/samples.h"
#include "games/go/train/teacher.h"
#include "games/go/train/trouble.h"
#include "search/weights_file.h"

namespace qiguan::go::train {
namespace {

constexpr std::string_view usage = R"(Usage: go label SAMPLES COUNT THREADS TEACHER EXCLUDED.sgf GAMES.sgf...
Adds to the file SAMPLES until it holds COUNT. It may be stopped at any time, and resumes.)";

constexpr std::size_t samples_per_round = 2000;  // for each thread, between two writes
constexpr int most_trainer_threads = 256;

Result<void> label(std::span<char*> words) {
    if (words.size() < 7 || std::string_view(words[0]) != "label") return trouble("{}", usage);
    const auto wanted = parse_unsigned(words[2]);
    const int threads = parse_int(words[3]).value_or(0);
    if (!wanted || threads < 1 || threads > most_trainer_threads) return trouble("{}", usage);
    auto count = resume_samples(words[1]);
    const auto bytes = count ? search::read_weights_file(words[4], {}) : count.failure();
    const auto network = bytes ? read_network(*bytes) : bytes.failure();
    if (!network) return network.failure();
    GameCorpus corpus;
    for (std::size_t index = 5; index < words.size(); ++index) {
        auto games = read_file(words[index], limits::weights_bytes);
        if (!games) return games.failure();
        index == 5 ? corpus.exclude(*games) : corpus.add(*std::move(games));
    }

    std::ofstream file(words[1], std::ios::app | std::ios::binary);
    while (*count < *wanted) {
        std::vector<std::vector<std::string>> packed(threads);
        std::vector<std::jthread> workers;
        for (int number = 0; number < threads; ++number)
            workers.emplace_back([&, number] {
                packed[number] =
                    label_positions(*network, corpus, samples_per_round, Random(derive_seed(*count, number)));
            });
        workers.clear();
        for (const auto& some : packed) {
            if (!(file << join(some, "")).flush()) return trouble("Cannot write {}.", words[1]);
            *count += some.size();
        }
        fmt::print("{} samples, from {} recorded games and its own\n", *count, corpus.size());
        std::fflush(stdout);
    }
    return {};
}

}  // namespace
}  // namespace qiguan::go::train

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    const auto done = qiguan::go::train::label({words + 1, words + count});
    if (!done) fmt::print(stderr, "{}\n", done.error().english());
    return done ? 0 : 1;
}
