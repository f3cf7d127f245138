// Plants one gross blunder in each of an engine's games, and counts how often the review names it as that
// side's worst move:
//     build/bench/review_blunders GAME [games=20] [seconds=24] [level=8] [seed=1] [OPTION=VALUE ...]
// `seconds` is the review's CPU time for a game. Other words are the game's own options, such as size=9.
//
// The engine plays both sides. From a ply drawn by lot, a fresh engine looks on the mover's own copy for a
// move that costs at least 20 points of winning chance and half of GameKind::big_lead. The first that a
// longer look confirms is played, and then the engines play the game out.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/study/review.h"
#include "games/catalog.h"

namespace qiguan {
namespace {

// The strong levels would play the same few games again and again.
constexpr int varied_plies = 8;
constexpr int varied_level = 6;
constexpr int earliest_blunder = 10;
constexpr int blunder_spread = 30;
constexpr int longest_game = 400;
constexpr int every_move = 400;
constexpr Milliseconds time_to_survey{20};
constexpr Milliseconds time_to_confirm{200};
constexpr double least_expectation = 0.25;
constexpr double gross_share_of_big_lead = 0.5;
constexpr double gross_expectation = 0.2;

struct Trial {
    const GameKind* kind = nullptr;
    Options options;
    std::map<std::string, int, std::less<>> numbers{
        {"games", 20}, {"seconds", 24}, {"level", 8}, {"seed", 1}};
};

struct Planted {
    Record record;
    int number = 0;
    Seat seat = Seat::first;
};

bool is_gross(const GameKind& kind, const Score& best, const Score& tried) {
    return best.expectation >= least_expectation &&
           best.expectation - tried.expectation >= gross_expectation &&
           best.lead.value_or(0) - tried.lead.value_or(0) >= gross_share_of_big_lead * kind.big_lead;
}

// The moves that a fresh engine finds gross, of those that the budget makes it score.
std::vector<std::string> gross_moves(const Match& match, const SearchLimits& limits) {
    const Seat seat = match.status().turn;
    const auto analysis =
        match.kind().engines.front().create({})->think(match.view(seat).game(), seat, limits, {}, {});
    std::vector<std::string> actions;
    if (!analysis) return actions;
    for (const PrincipalVariation& line : analysis->lines)
        if (is_gross(match.kind(), analysis->lines.front().score, line.score))
            actions.push_back(line.actions.front());
    return actions;
}

std::optional<std::string> find_blunder(const Match& match, Random& random) {
    const std::vector<std::string> suspects = gross_moves(
        match, {.move_time = time_to_survey, .lines = every_move, .seed = random.next(), .cpu_time = true});
    if (suspects.empty()) return std::nullopt;
    const SearchLimits limits{.move_time = time_to_confirm,
                              .also_score = random.pick(suspects),
                              .seed = random.next(),
                              .cpu_time = true};
    if (gross_moves(match, limits).empty()) return std::nullopt;
    return limits.also_score;
}

// The number is 0 if the game gave no chance for a blunder.
Result<Planted> play_planted(const Trial& trial, Random& random) {
    auto match = Match::start(*trial.kind, {.setup = {.options = trial.options, .deal = random.next()}});
    if (!match) return match.failure();
    const auto engine = trial.kind->engines.front().create({});
    const int from = earliest_blunder + random.below(blunder_spread);
    Planted planted;
    while (!match->over() && match->status().phase != Phase::counting && match->move_count() < longest_game) {
        const Seat seat = next_to_act(match->status());
        std::optional<std::string> action;
        if (planted.number == 0 && match->move_count() >= from) action = find_blunder(*match, random);
        if (action) {
            planted = {.number = match->move_count() + 1, .seat = seat};
        } else {
            const int level = match->move_count() < varied_plies ? varied_level : trial.numbers.at("level");
            const SearchLimits limits{.level = level, .seed = random.next()};
            const auto analysis = engine->think(match->view(seat).game(), seat, limits, {}, {});
            if (!analysis) return analysis.failure();
            if (analysis->resigns) break;
            action = analysis->lines.front().actions.front();
        }
        if (const auto played = match->play(seat, {*action}); !played) return played.failure();
    }
    planted.record = *to_record(*match);
    return planted;
}

double cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

Result<void> run_trial(const Trial& trial) {
    Random random(trial.numbers.at("seed"));
    const ReviewPlan plan{.time = std::chrono::seconds(trial.numbers.at("seconds")), .cpu_time = true};
    int found = 0;
    double longest = 0;
    for (int game = 1; game <= trial.numbers.at("games");) {
        const auto planted = play_planted(trial, random);
        if (!planted) return planted.failure();
        if (planted->number == 0) continue;

        const double start = cpu_seconds();
        const auto review = review_game(*trial.kind, planted->record, planted->record.tree.line_end(),
                                        *trial.kind->engines.front().create({}), plan, {}, {});
        if (!review) return review.failure();
        longest = std::max(longest, cpu_seconds() - start);
        std::string listed;
        const std::vector<std::size_t> worst = review->worst(planted->seat, worst_moves_checked);
        for (const std::size_t index : worst)
            listed += fmt::format("  {} ({:.2f})", review->moves[index].number, review->moves[index].loss);
        const bool is_worst = !worst.empty() && review->moves[worst.front()].number == planted->number;
        found += is_worst ? 1 : 0;
        fmt::print("game {}: move {} of {} {}; worst:{}\n", game++, planted->number, review->move_count,
                   is_worst ? "found" : "MISSED", listed);
        std::fflush(stdout);
    }
    fmt::print(
        "{}: the blunder is the worst move in {} of {} reviews; the longest took {:.1f} s of CPU, all {:.0f} "
        "s\n",
        trial.kind->id, found, trial.numbers.at("games"), longest, cpu_seconds());
    return {};
}

Result<Trial> read_trial(const std::vector<std::string_view>& words) {
    const auto kind = find_game(catalog(), words.empty() ? "" : words.front());
    if (!kind) return kind.failure();
    Trial trial{*kind};
    for (std::size_t index = 1; index < words.size(); ++index) {
        const std::vector<std::string_view> parts = split(words[index], '=');
        const auto number = trial.numbers.find(parts.front());
        if (parts.size() != 2 || (number != trial.numbers.end() && parse_int(parts[1]) < 1))
            return Failure{Message::verbatim(fmt::format("cannot read {}", words[index]))};
        if (number == trial.numbers.end())
            trial.options[std::string(parts[0])] = parts[1];
        else
            number->second = *parse_int(parts[1]);
    }
    return trial;
}

}  // namespace
}  // namespace qiguan

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    const auto trial = read_trial({words + 1, words + count});
    const auto ran = trial ? run_trial(*trial) : trial.failure();
    if (!ran) fmt::print(stderr, "review_blunders: {}\n", ran.error().english());
    return ran ? 0 : 1;
}
