#include "core/puzzles/engine_ruling.h"

#include <algorithm>
#include <memory>

namespace qiguan {
namespace {

constexpr Milliseconds ruling_time{700};
constexpr Milliseconds refuting_time{200};
constexpr Milliseconds posing_time{2000};

// An engine stops as soon as it has found the fastest mate, when its score for another move is still shallow.
void search_played_move(Engine& engine, const Game& after, Judgement& judgement,
                        const std::stop_token& stop) {
    const Status status = after.status();
    if (status.phase != Phase::play || status.turn == judgement.seat) return;
    const auto analysis = engine.think(
        after, status.turn, {.move_time = ruling_time, .analysing = true, .time_in_nodes = true}, stop, {});
    if (!analysis) return;
    const PrincipalVariation& reply = analysis->lines.front();
    PrincipalVariation played{reply.actions, {.expectation = 1 - reply.score.expectation}};
    played.actions.insert(played.actions.begin(), judgement.action());
    if (reply.score.lead) played.score.lead = -*reply.score.lead;
    if (const auto mate = reply.score.mate) played.score.mate = *mate < 0 ? 1 - *mate : -*mate;
    judgement.played = played;
}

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
    if (judgement->best.score.mate && !judgement->is_best()) {
        search_played_move(*engine, *after, *judgement, stop);
        judgement->loss = std::max(
            worth_of(judgement->best.score, kind.big_lead) - worth_of(judgement->played.score, kind.big_lead),
            0.0);
    }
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
