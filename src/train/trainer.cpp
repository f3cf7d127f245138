#include "train/trainer.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <filesystem>

#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan::train {
namespace {

constexpr std::array<Setting, 11> shared_settings{{
    {"work", "", "the prefix of the games file and the candidate; WEIGHTS unless set"},
    {"generations", "0", "how many to run, or 0 for no limit", 0},
    {"minutes", "0", "of CPU time, after which the current generation is the last, or 0", 0},
    {"seconds", "0", "of CPU time for a generation's self-play, or 0", 0},
    {"games", "0", "the most self-play games in a generation, or 0", 0},
    {"window", "180", "megabytes at the end of the games file that a fit reads"},
    {"millions", "40", "of positions that a fit trains on, with repeats"},
    {"passes", "0", "the most times that it trains on each, or 0", 0},
    {"pairs", "500", "of games in the gate's match, or 0 to accept every candidate", 0},
    {"threads", "1", "for self-play and matches", 1, 256},
    {"seed", "0", "or 0 for a fresh one", 0},
}};

Result<void> run_fit(const Trainer& trainer, Job& job) {
    const auto candidate = trainer.fit(job);
    return candidate ? write_file(job.candidate_path(), *candidate) : candidate.failure();
}

Result<void> run_gate(const Trainer& trainer, Job& job) {
    const auto candidate = read_file(job.candidate_path());
    if (!candidate) return candidate.failure();
    const auto passes = job.number("pairs") == 0 ? Result<bool>(true) : trainer.gate(job, *candidate);
    if (!passes) return passes.failure();
    fmt::print("The candidate {} {}.\n", *passes ? "replaces" : "does not replace", job.weights_path);
    if (!*passes) return {};
    job.weights = *candidate;
    return write_file(job.weights_path, job.weights);
}

Result<void> learn(const Trainer& trainer, Job& job) {
    for (int generation = 1;; ++generation) {
        fmt::print("Generation {}\n", generation);
        auto done = trainer.generate(job);
        if (done) done = run_fit(trainer, job);
        if (done) done = run_gate(trainer, job);
        if (!done || generation == job.number("generations") || out_of_time(job)) return done;
    }
}

Result<Job> read_job(const std::string& path, const std::vector<Setting>& known,
                     const std::vector<std::string_view>& words) {
    Job job{path};
    for (const Setting& setting : known) job.settings[setting.name] = setting.fallback;
    for (const std::string_view word : words) {
        const std::size_t equals = word.find('=');
        const auto setting = std::ranges::find(known, word.substr(0, equals), &Setting::name);
        if (setting == known.end() || equals == word.npos) return error("\"{}\" is not a setting.", word);
        const auto number = parse_int(job.settings[setting->name] = word.substr(equals + 1));
        if (parse_int(setting->fallback) && (!number || *number < setting->least || *number > setting->most))
            return error("{} must be a number from {} to {}.", setting->name, setting->least, setting->most);
    }
    if (job.text("work").empty()) job.settings["work"] = path;
    job.random = Random(job.number("seed") != 0 ? job.number("seed") : fresh_seed());
    return job;
}

}  // namespace

int Job::number(std::string_view name) const {
    return parse_int(text(name)).value();
}

double cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

bool out_of_time(const Job& job) {
    return job.number("minutes") != 0 && cpu_seconds() / 60 >= job.number("minutes");
}

int run(const Trainer& trainer, const std::vector<std::string>& words) {
    std::vector<Command> commands;
    if (trainer.fit)
        commands = {{"learn", "runs generations of the next three steps", std::bind_front(learn, trainer)},
                    {"generate", "adds training data", trainer.generate},
                    {"fit", "trains a candidate, starting from WEIGHTS", std::bind_front(run_fit, trainer)}};
    commands.push_back({"gate", "replaces WEIGHTS with the candidate if that is stronger",
                        std::bind_front(run_gate, trainer)});
    commands.insert(commands.end(), trainer.commands.begin(), trainer.commands.end());
    std::vector<Setting> known(shared_settings.begin(), shared_settings.end());
    known.insert(known.end(), trainer.settings.begin(), trainer.settings.end());

    const auto command = std::ranges::find(commands, words.size() > 2 ? words[1] : "", &Command::name);
    auto given = split_words(trainer.defaults);
    if (command != commands.end()) given.insert(given.end(), words.begin() + 3, words.end());
    auto job = read_job(command != commands.end() ? words[2] : "", known, given);
    if (!job || command == commands.end()) {
        fmt::print(stderr,
                   "Usage: {} COMMAND WEIGHTS [NAME=VALUE ...]\nIf WEIGHTS does not exist, training starts "
                   "from nothing.\n",
                   words[0]);
        for (const Command& one : commands) fmt::print(stderr, "  {:<18} {}\n", one.name, one.help);
        const Job defaults = *read_job("", known, split_words(trainer.defaults));
        for (const Setting& one : known)
            fmt::print(stderr, "  {:<18} {}\n", fmt::format("{}={}", one.name, defaults.text(one.name)),
                       one.help);
        if (!job) fmt::print(stderr, "{}\n", job.error().english());
        return 2;
    }
    const auto weights = std::filesystem::exists(words[2]) ? read_file(words[2]) : std::string();
    if (weights) job->weights = *weights;
    const auto done = weights ? command->run(*job) : weights.failure();
    if (!done) fmt::print(stderr, "{}: {}\n", words[2], done.error().english());
    return done ? 0 : 1;
}

}  // namespace qiguan::train
