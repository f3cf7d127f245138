#include "core/puzzles/engine_ruling.h"

#include <memory>

namespace qiguan {
namespace {

constexpr Milliseconds ruling_time{700};
constexpr Milliseconds refuting_time{200};
constexpr Milliseconds posing_time{2000};

}  // namespace

Result<PuzzleRuling> rule_by_engine(
    const GameKind& kind, const PuzzleMove& move, const std::stop_token& stop,
    const std::function<PuzzleRuling::Verdict(const Judgement&)>& verdict_of) {
    const std::unique_ptr<Engine> engine = kind.engines.front().create({});
    const Seat seat = move.view.status().turn;
    Judge judge(kind, *engine, stop);
    auto judgement = judge.weigh(move.view, seat, move.action, ruling_time);
    if (!judgement) return judgement.failure();
    const std::unique_ptr<Game> after = move.view.clone();
    if (const auto played = referee_apply(*after, seat, move.action); !played) return played.failure();
    PuzzleRuling ruling{verdict_of(*judgement)};
    if (ruling.verdict == PuzzleRuling::Verdict::solves) {
        ruling.rest = solver_line(move.view, judgement->played.actions, move.moves_left);
        if (!ruling.rest.empty()) ruling.rest.erase(ruling.rest.begin());
    } else if (ruling.verdict == PuzzleRuling::Verdict::fails) {
        judge.explain(*judgement, move.view, after.get(), refuting_time);
        ruling.explanation = judgement->explanation;
    }
    return ruling;
}

Result<PrincipalVariation> best_line_for(const GameKind& kind, const Game& game,
                                         const std::stop_token& stop) {
    const auto analysis = kind.engines.front().create({})->think(
        game, game.status().turn, {.move_time = posing_time, .analysing = true, .time_in_nodes = true}, stop,
        {});
    if (!analysis) return analysis.failure();
    return analysis->lines.front();
}

}  // namespace qiguan
