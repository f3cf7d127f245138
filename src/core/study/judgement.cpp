#include "core/study/judgement.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace qiguan {
namespace {

// In the order of Grade.
constexpr std::array grade_losses{0.0, 0.04, 0.09, 0.18};

// A solved ending knows only 0 and 1, which at half weight would put its least slip above every earlier
// blunder. At this weight, turning a win into a loss is still a blunder.
constexpr double solved_result_weight = 0.2;

// In plies. A shorter line seldom shows why a move is bad.
constexpr std::size_t shortest_line = 4;
constexpr std::size_t longest_mate_shown = 20;

constexpr Milliseconds quick_verdict_time{250};
constexpr Milliseconds careful_verdict_time{1000};

// Null in a game with secrets, where a seat's copy cannot tell what comes of a move.
std::unique_ptr<Game> open_game_after(const Game& view, Seat seat, const std::string& action) {
    if (view.status().secrecy != Secrecy::none) return nullptr;
    std::unique_ptr<Game> after = view.clone();
    return referee_apply(*after, seat, action) ? std::move(after) : nullptr;
}

}  // namespace

double least_loss_of(Grade grade) {
    return grade_losses[static_cast<std::size_t>(grade)];
}

// The chance of winning alone would excuse anything in a decided game, and the lead alone would blame a
// player for hastening a certain loss.
double worth_of(const Score& score, double big_lead) {
    if (!score.lead || score.mate) return score.expectation;
    const double lead = *score.lead / big_lead;
    const double levelled = (1 + lead / (1 + std::abs(lead))) / 2;
    return std::lerp(levelled, score.expectation, score.exact ? solved_result_weight : 0.5);
}

Grade Judgement::grade() const {
    return static_cast<Grade>(std::ranges::upper_bound(grade_losses, loss) - grade_losses.begin() - 1);
}

Judge::Judge(const GameKind& kind, Engine& engine, std::stop_token stop, SearchLimits limits)
    : kind_(kind), engine_(engine), stop_(std::move(stop)), limits_(std::move(limits)) {
    limits_.analysing = limits_.time_in_nodes = true;
}

Result<Analysis> Judge::search(const Game& view, Seat seat, Milliseconds time, std::string also_score) {
    SearchLimits limits = limits_;
    limits.move_time = time;
    limits.also_score = std::move(also_score);
    auto analysis = engine_.think(view, seat, limits, stop_, {});
    if (!analysis) return analysis;
    if (stop_.stop_requested()) return fail("The search was stopped.");
    has_scored_ |= analysis->scored;
    gives_no_scores_ = !has_scored_;
    if (!analysis->scored) return fail("This engine gives no scores, so it cannot judge a move.");
    return analysis;
}

std::optional<Analysis> Judge::search_after(const Game* after, Milliseconds time) {
    if (!after || after->status().phase != Phase::play) return std::nullopt;
    auto analysis = search(*after, after->status().turn, time);
    return analysis ? std::optional(*std::move(analysis)) : std::nullopt;
}

Result<Judgement> Judge::weigh(const Game& view, Seat seat, const std::string& action, Milliseconds time) {
    const auto analysis = search(view, seat, time, action);
    if (!analysis) return analysis.failure();
    const auto played = std::ranges::find(
        analysis->lines, action, [](const PrincipalVariation& line) { return line.actions.front(); });
    if (played == analysis->lines.end()) return fail("The engine gave no score for that move.");
    const PrincipalVariation& best = analysis->lines.front();
    const double loss = worth_of(best.score, kind_.big_lead) - worth_of(played->score, kind_.big_lead);
    return Judgement{seat, best, *played, std::max(loss, 0.0)};
}

// A search's line stops wherever its table already held the answer, which may be after one move.
void Judge::prolong(PrincipalVariation& line, const Game& view, Milliseconds time) {
    if (view.status().secrecy != Secrecy::none) return;
    const std::size_t wanted = line.score.mate
                                   ? std::min<std::size_t>(2 * std::abs(*line.score.mate), longest_mate_shown)
                                   : shortest_line;
    const std::unique_ptr<Game> game = view.clone();
    for (std::size_t ply = 0; line.actions.size() < wanted; ++ply) {
        if (ply == line.actions.size()) {
            const auto more = search_after(game.get(), time / 4);
            if (!more) return;
            const std::vector<std::string>& actions = more->lines.front().actions;
            line.actions.insert(line.actions.end(), actions.begin(), actions.end());
        }
        if (!referee_apply(*game, game->status().turn, line.actions[ply])) return;
    }
}

void Judge::explain(Judgement& judgement, const Game& view, const Game* after, Milliseconds time) {
    Mistake mistake{view, judgement.best, judgement.played};
    // A search of its own finds a longer and truer line than the one that the played move had as a sideline.
    if (const auto reply = search_after(after, time)) {
        mistake.played.actions = reply->lines.front().actions;
        mistake.played.actions.insert(mistake.played.actions.begin(), judgement.action());
        mistake.reply_was_searched = true;
        mistake.ownership_after_played = reply->ownership;
    }
    if (mistake.reply_was_searched) {
        prolong(mistake.played, view, time);
        prolong(mistake.best, view, time);
        judgement.best = mistake.best;
    }
    if (!mistake.ownership_after_played.empty())
        if (const auto reply =
                search_after(open_game_after(view, judgement.seat, mistake.best.actions.front()).get(), time))
            mistake.ownership_after_best = reply->ownership;
    judgement.explanation = kind_.coach.explain(mistake);
}

Result<Judgement> Judge::verdict(const Game& view, Seat seat, const std::string& action) {
    auto judgement = weigh(view, seat, action, quick_verdict_time);
    if (judgement && judgement->grade() != Grade::sound)
        judgement = weigh(view, seat, action, careful_verdict_time);
    if (judgement && judgement->grade() != Grade::sound)
        explain(*judgement, view, open_game_after(view, seat, action).get(), quick_verdict_time);
    return judgement;
}

}  // namespace qiguan
