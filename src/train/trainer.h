// The command line and the loop of every trainer. A generation adds training data, fits candidate weights,
// and keeps them only if they pass the gate. All state is in files, so a run may be stopped and resumed at
// any time.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/base/result.h"

namespace qiguan::train {

// Trainers are for developers, so their errors are not translated.
template <class... Arguments>
Failure error(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    return {Message::verbatim(fmt::format(pattern, std::forward<Arguments>(arguments)...))};
}

// NAME=VALUE on the command line. If `fallback` is a number, the value must be one too.
struct Setting {
    std::string_view name;
    std::string_view fallback;
    std::string_view help;
    int least = 1;
    int most = INT32_MAX;
};

struct Job {
    int number(std::string_view name) const;
    const std::string& text(std::string_view name) const { return settings.at(name); }
    std::string games_path() const { return text("work") + "-games.tsv"; }
    std::string candidate_path() const { return text("work") + "-new.gz"; }

    std::string weights_path;
    std::string weights;  // that file's bytes; empty if it does not exist yet
    std::map<std::string_view, std::string> settings;
    Random random{0};
};

struct Command {
    std::string_view name;
    std::string_view help;
    std::function<Result<void>(Job&)> run;
};

struct Trainer {
    std::string_view defaults;  // its own values for the shared settings: "games=1000 pairs=50"
    std::vector<Setting> settings;
    // Adds training data.
    std::function<Result<void>(Job&)> generate;
    // Returns the bytes of candidate weights. A trainer that fits in another program has only the gate.
    std::function<Result<std::string>(Job&)> fit;
    // Whether the candidate should replace the job's weights.
    std::function<Result<bool>(Job&, const std::string& candidate)> gate;
    std::vector<Command> commands;  // besides learn, generate, fit and gate
};

// Returns the exit status. `words` start with the program's name.
int run(const Trainer& trainer, const std::vector<std::string>& words);

// Whether the process has used up the `minutes` setting.
bool out_of_time(const Job& job);
double cpu_seconds();

}  // namespace qiguan::train
