// Compares reviews of real games with the verdicts of a much stronger engine:
//     build/bench/review_accuracy FILE VERDICTS [games=20] [step=1] [ms=1000] [NAME=VALUE ...]
// It takes every `step`th game of FILE. The reference has `ms` for each move. It is the built-in engine, with
// any options such as net=FILE, or else engine=PROTOCOL:COMMAND, which `nodes=N` also limits. Its verdicts
// are appended to the file VERDICTS, and reused by later runs. `solved=N` compares only the last N moves of
// each game, and only where the reference solved them exactly.
#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/engines/outside_engine.h"
#include "core/match/match_record.h"
#include "core/storage/record_file.h"
#include "core/study/review.h"
#include "games/catalog.h"

namespace qiguan {
namespace {

using Counts = std::array<std::array<int, 4>, 4>;  // by the reference's Grade, and then the review's

class Comparison {
public:
    Comparison(const GameKind& kind, Engine& reference, const std::string& path, const Options& settings)
        : kind_(kind),
          judge_(kind, reference, {}, {.nodes = parse_int(value_of(settings, "nodes"))}),
          settings_(settings),
          file_(path, std::ios::app) {
        std::ifstream known(path);
        std::pair<std::size_t, int> place;
        for (double loss = 0; known >> place.first >> place.second >> loss;) losses_[place] = loss;
    }

    Result<void> add(const Record& record, std::size_t game) {
        const std::array engines{kind_.engines.front().create({})};
        const std::clock_t start = std::clock();
        const auto review = review_game(kind_, record, record.tree.line_end(), engines, {}, {}, {});
        if (!review) return review.failure();
        seconds_ += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        for (const JudgedMove& move : review->moves) {
            if (number("solved") > 0 && review->move_count - move.number >= number("solved")) continue;
            const auto loss = reference_loss(record, game, move);
            if (!loss) return loss.failure();
            if (*loss >= 0)
                ++counts_[static_cast<int>(Judgement{.loss = *loss}.grade())][static_cast<int>(move.grade())];
        }
        return {};
    }

    void print(int games) const {
        fmt::print("\nAfter {} games:\n", games);
        constexpr std::array names{"sound", "inaccuracy", "mistake", "blunder"};
        fmt::print("{:>12}{:>12}{:>12}{:>12}{:>12}\n", "review:", names[0], names[1], names[2], names[3]);
        for (std::size_t grade = 0; grade < names.size(); ++grade)
            fmt::print("{:>12}{:>12}\n", names[grade], fmt::join(counts_[grade], ""));
        const auto tally = [](const std::array<int, 4>& row, int from) {
            int flagged = 0;
            for (int grade = from; grade < 4; ++grade) flagged += row[grade];
            return fmt::format("{} of {}", flagged, row[0] + row[1] + row[2] + row[3]);
        };
        fmt::print("blunders called a mistake or worse: {}, and at least an inaccuracy: {}\n",
                   tally(counts_[3], 2), tally(counts_[3], 1));
        fmt::print("sound moves called a mistake or worse: {}, and at least an inaccuracy: {}\n",
                   tally(counts_[0], 2), tally(counts_[0], 1));
        fmt::print("{:.1f} s of CPU for a review\n", seconds_ / games);
        std::fflush(stdout);
    }

private:
    int number(std::string_view name) const { return parse_int(value_of(settings_, name)).value_or(0); }

    // Negative for a move that is left out.
    Result<double> reference_loss(const Record& record, std::size_t game, const JudgedMove& move) {
        if (const auto known = losses_.find({game, move.number}); known != losses_.end())
            return known->second;
        const auto match = to_match(kind_, record, record.tree[move.node].parent, {});
        const auto verdict = match ? judge_.weigh(match->view(move.seat).game(), move.seat, move.action(),
                                                  Milliseconds(number("ms")))
                                   : match.failure();
        if (!verdict) return verdict.failure();
        const double loss =
            number("solved") > 0 && !(verdict->best.score.exact && verdict->played.score.exact)
                ? -1
                : verdict->loss;
        file_ << game << ' ' << move.number << ' ' << loss << '\n' << std::flush;
        return loss;
    }

    const GameKind& kind_;
    Judge judge_;
    const Options& settings_;
    std::ofstream file_;
    std::map<std::pair<std::size_t, int>, double> losses_;
    Counts counts_{};
    double seconds_ = 0;
};

Result<void> compare(const std::vector<std::string>& words) {
    if (words.size() < 2)
        return Failure{Message::verbatim("usage: review_accuracy FILE VERDICTS [NAME=VALUE ...]")};
    Options settings{{"games", "20"}, {"step", "1"}, {"ms", "1000"}};
    for (std::size_t index = 2; index < words.size(); ++index)
        settings[words[index].substr(0, words[index].find('='))] =
            words[index].substr(words[index].find('=') + 1);
    const auto file = open_record_file(catalog(), words[0]);
    if (!file) return file.failure();
    std::unique_ptr<Engine> reference = file->kind->engines.front().create(settings);
    if (settings.contains("engine")) {
        auto config = read_outside_engine(*file->kind, settings["engine"]);
        if (!config) return config.failure();
        reference = std::make_unique<OutsideEngine>(*std::move(config), std::move(reference));
    }
    Comparison comparison(*file->kind, *reference, words[1], settings);
    for (int game = 0; game < parse_int(settings["games"]); ++game) {
        const std::size_t index =
            static_cast<std::size_t>(game) * parse_int(settings["step"]).value_or(1) % file->size();
        const auto record = file->read_whole(index);
        if (auto added = record ? comparison.add(*record, index) : record.failure(); !added) return added;
        comparison.print(game + 1);
    }
    return {};
}

}  // namespace
}  // namespace qiguan

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    const auto compared = qiguan::compare({words + 1, words + count});
    if (!compared) fmt::print(stderr, "review_accuracy: {}\n", compared.error().english());
    return compared ? 0 : 1;
}
