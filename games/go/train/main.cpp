// Trains Go's built-in network to copy a stronger one. See docs/go-network.md; `make train-go` runs both
// steps.
#include <cmath>
#include <filesystem>
#include <thread>

#include "core/base/text.h"
#include "core/os/files.h"
#include "games/go/train/backprop.h"
#include "games/go/train/optimiser.h"
#include "games/go/train/teacher.h"
#include "games/go/train/trouble.h"
#include "search/weights_file.h"

namespace qiguan::go::train {
namespace {

constexpr std::string_view usage = R"(Usage:
  go label SAMPLES COUNT THREADS TEACHER LEFT_OUT.sgf GAMES.sgf...
      Adds to the file SAMPLES until it holds COUNT.
  go learn SAMPLES COUNT THREADS NETWORK [BLOCKS CHANNELS]
      Trains NETWORK until it has seen COUNT samples in all. The shape is for a network that is not there yet.
Either may be stopped at any time, and goes on where it was.)";

constexpr std::size_t samples_per_round = 2000;  // of each thread, between two writes
constexpr std::size_t held_out = 3000;           // the file's first samples, which only measure
constexpr std::size_t batch_size = 48;
constexpr std::uint64_t samples_per_report = 48'000;
constexpr double slowing_share = 0.7;  // of the samples, over which the learning rate falls to nothing
constexpr int most_trainer_threads = 256;

using Words = std::span<char*>;

struct Job {
    SampleFile samples;
    std::uint64_t count;
    int threads;
};

template <class Work>
void on_threads(int threads, const Work& work) {
    std::vector<std::jthread> others;
    for (int number = 1; number < threads; ++number) others.emplace_back(work, number);
    work(0);
}

Result<void> label(Job& job, Words paths) {
    if (paths.size() < 3) return trouble("{}", usage);
    const auto bytes = search::read_weights_file(paths[0], {});
    const auto network = bytes ? read_network(*bytes) : bytes.failure();
    if (!network) return network.failure();
    Archive archive;
    for (std::size_t index = 1; index < paths.size(); ++index) {
        auto games = read_file(paths[index], limits::weights_bytes);
        if (!games) return games.failure();
        index == 1 ? archive.leave_out(*games) : archive.add(*std::move(games));
    }
    while (job.samples.size() < job.count) {
        std::vector<std::vector<std::string>> packed(job.threads);
        on_threads(job.threads, [&](int number) {
            Teacher teacher(*network, archive, derive_seed(job.samples.size(), number));
            while (packed[number].size() < samples_per_round) teacher.play_episode(packed[number]);
        });
        for (const auto& some : packed)
            if (auto written = job.samples.append(some); !written) return written;
        fmt::print("{} samples, from {} recorded games and its own\n", job.samples.size(), archive.size());
        std::fflush(stdout);
    }
    return {};
}

Result<Student> student_from(Words words) {
    if (words.empty()) return trouble("{}", usage);
    if (std::filesystem::exists(words[0])) {
        const auto bytes = search::read_weights_file(words[0], {});
        return bytes ? Student::read(*bytes) : bytes.failure();
    }
    const Shape shape =
        words.size() == 3 ? Shape{parse_int(words[1]).value_or(0), parse_int(words[2]).value_or(0)} : Shape{};
    if (shape.blocks < 1 || shape.channels < 1 || shape.channels > most_channels)
        return trouble("There is no {} yet, so it needs a number of blocks and of channels.", words[0]);
    Random random(1);
    return Student(shape, random);
}

// Measures the student on the samples that it never trains on, and saves it unless it has diverged.
Result<void> report(Job& job, const Student& student, Tape& tape, const std::string& path) {
    Loss loss;
    for (std::size_t index = 0; index < held_out; ++index) {
        const auto sample = job.samples.read(index);
        if (!sample) return sample.failure();
        loss.add(tape.measure(*sample), 1.0 / held_out);
    }
    fmt::print(
        "{} seen: loss {:.4f} = policy {:.4f} + result {:.4f} + lead {:.4f} + ownership {:.4f}; same move "
        "{:.1f}%\n",
        student.samples_seen, loss.total(), loss.policy, loss.result, loss.lead, loss.ownership,
        100 * loss.same_move);
    std::fflush(stdout);
    if (!std::isfinite(loss.total()))
        return trouble("The training has diverged. {} is as it was last saved.", path);
    return write_file(path, search::gzip(student.write()));
}

Result<void> learn(Job& job, Words words) {
    auto student = student_from(words);
    if (!student) return student.failure();
    if (job.samples.size() <= held_out) return trouble("It takes more than {} samples.", held_out);
    std::vector<Tape> tapes(job.threads, Tape(*student));
    Optimiser optimiser(*student);
    for (std::uint64_t& seen = student->samples_seen; seen < job.count;) {
        Random random(derive_seed(seen, job.samples.size()));
        std::vector<Sample> batch;
        while (batch.size() < batch_size) {
            const auto sample = job.samples.read(held_out + random.below(job.samples.size() - held_out));
            if (!sample) return sample.failure();
            batch.push_back(sample->turned(random.below(symmetry_count)));
        }
        std::vector<std::vector<Matrix>> gradients(job.threads);
        on_threads(job.threads, [&](int number) {
            for (std::size_t index = number; index < batch_size; index += job.threads)
                tapes[number].learn(batch[index]);
            gradients[number] = tapes[number].take_gradients();
        });
        for (const auto& other : std::span(gradients).subspan(1))
            for (std::size_t index = 0; index < other.size(); ++index)
                add_numbers(other[index][0], gradients[0][index][0], other[index].cell_count());
        const double left = 1 - static_cast<double>(seen) / static_cast<double>(job.count);
        optimiser.step(gradients[0], static_cast<float>(std::min(left / slowing_share, 1.0)));

        seen += batch_size;
        if (seen % samples_per_report < batch_size || seen >= job.count)
            if (auto saved = report(job, *student, tapes[0], words[0]); !saved) return saved;
    }
    return {};
}

Result<void> run_trainer(Words words) {
    if (words.size() < 4) return trouble("{}", usage);
    const std::string_view step = words[0];
    const auto count = parse_unsigned(words[2]);
    const int threads = parse_int(words[3]).value_or(0);
    if ((step != "label" && step != "learn") || !count || threads < 1 || threads > most_trainer_threads)
        return trouble("{}", usage);
    auto samples = SampleFile::open(words[1]);
    if (!samples) return samples.failure();
    Job job{*std::move(samples), *count, threads};
    return step == "label" ? label(job, words.subspan(4)) : learn(job, words.subspan(4));
}

}  // namespace
}  // namespace qiguan::go::train

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    const auto done = qiguan::go::train::run_trainer({words + 1, words + count});
    if (!done) fmt::print(stderr, "{}\n", done.error().english());
    return done ? 0 : 1;
}
