#include "train/trainer.h"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/os/files.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"
#include "train/adam.h"
#include "train/fit.h"

namespace qiguan::train {
namespace {

using testing::must;

// Learns the mean of the numbers in the games file.
struct MeanLearner {
    static constexpr std::size_t batch_size = 1024;

    double error(std::span<const float> samples) const { return std::abs(mean[0] - samples.front()); }
    void learn(std::span<const float> batch, float rate) {
        std::array gradient{0.0F};
        for (const float sample : batch) gradient[0] += mean[0] - sample;
        adam.step(mean, gradient, rate, 0);
    }

    std::array<float, 1> mean{};
    Adam adam{1};
};

Result<void> add_number(std::vector<float>& samples, std::string_view line) {
    if (!line.ends_with(';')) return error("it is cut short");
    samples.push_back(static_cast<float>(*parse_int(split_words(line).front())));
    return {};
}

struct ToyTrainer {
    int run_with(const std::string& command, std::vector<std::string> settings = {}) const {
        settings.insert(settings.begin(), {"toy", command, weights});
        return run(trainer, settings);
    }

    testing::TemporaryFolder folder;
    std::string weights = folder / "weights";
    std::vector<double> pair_points{2, 1.5};
    std::atomic<std::size_t> pairs_played = 0;
    Trainer trainer{.defaults = "generations=1 games=2000 millions=1 pairs=20",
                    .settings = {{"target", "3", "what the games say", 1, 9}},
                    .generate =
                        [](Job& job) {
                            return generate_games(job, [&](Random& random) {
                                return fmt::format("{} {};\n", job.number("target"), random.next());
                            });
                        },
                    .fit = [](Job& job) -> Result<std::string> {
                        MeanLearner learner;
                        if (const auto done = fit<float>(job, learner, 0.05, add_number); !done)
                            return done.failure();
                        return job.weights + fmt::format("{:.1f} ", learner.mean[0]);
                    },
                    .gate =
                        [this](Job& job, const std::string& /*candidate*/) {
                            return wins_match(job, [&](Random& /*random*/) {
                                return GamePair{pair_points[pairs_played++ % pair_points.size()]};
                            });
                        }};
};

TEST_CASE_METHOD(ToyTrainer, "a run resumes from the weights and games that a stopped run left") {
    REQUIRE(run_with("learn", {"threads=3"}) == 0);
    CHECK(must(read_file(weights)) == "3.0 ");
    CHECK(pairs_played == 20);
    std::ofstream(weights + "-games.tsv", std::ios::app) << "900 12";
    REQUIRE(run_with("learn", {"target=5"}) == 0);
    CHECK(must(read_file(weights)) == "3.0 4.0 ");
}

TEST_CASE_METHOD(ToyTrainer, "a candidate that does not lead by a standard error leaves the weights alone") {
    must(write_file(weights, "old "));
    pair_points = GENERATE(std::vector{1.0}, std::vector{0.5}, std::vector{2.0, 0.0, 2.0, 0.0, 1.5});
    REQUIRE(run_with("learn", {"generations=2"}) == 0);
    CHECK(pairs_played == 40);
    CHECK(must(read_file(weights)) == "old ");
}

TEST_CASE_METHOD(ToyTrainer, "with no pairs there is no gate, and one pass is too few to reach the mean") {
    pair_points = {0.0};
    REQUIRE(run_with("learn", {"pairs=0", "passes=1"}) == 0);
    CHECK(pairs_played == 0);
    CHECK(must(read_file(weights)) == "0.0 ");
}

TEST_CASE_METHOD(ToyTrainer, "a fit reads only the newest games") {
    REQUIRE(run_with("generate", {"target=9"}) == 0);
    REQUIRE(run_with("generate", {"target=2", "games=50000"}) == 0);
    REQUIRE(run_with("fit", {"window=1"}) == 0);
    CHECK(must(read_file(weights + "-new.gz")) == "2.0 ");
}

TEST_CASE_METHOD(ToyTrainer, "a bad command line is a usage error, and a missing file a failure") {
    CHECK(run_with("fly") == 2);
    CHECK(run_with("learn", {GENERATE("target=10", "pairs=-1", "pairs=x", "pairs", "colour=1")}) == 2);
    CHECK(run_with("fit") == 1);
    CHECK(run_with("generate", {"work=" + folder / "missing/folder"}) == 1);
}

}  // namespace
}  // namespace qiguan::train
