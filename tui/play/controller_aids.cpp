#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "tui/play/controller.h"
#include "tui/play/estimate.h"
#include "tui/study/advice.h"
#include "tui/widgets/board.h"

namespace qiguan::tui {
namespace {

constexpr Milliseconds advice_time{1000};

}  // namespace

void Controller::advise(const Game& game, Seat seat, std::function<void(const Analysis&)> take) {
    const SearchLimits limits{.move_time = advice_time,
                              .threads = context_.threads(),
                              .seed = seed_for_turn(view()),
                              .analysing = true};
    hint_trouble_ = {};
    adviser().start(game, seat, limits, [this, take = std::move(take)](const Result<Analysis>& analysis) {
        if (!analysis) return say({hint_trouble_ = analysis.error()});
        take(*analysis);
    });
}

Result<void> Controller::give_hint(bool is_whole) {
    if (view().over()) return fail("The game is over.");
    if (!session_->hints_allowed()) return request(Request::Verb::hints);
    if (!may_act()) return fail("It is not your turn.");
    const auto tell = [this, is_whole] {
        if (is_whole) hint_->tell_all();
        say({hint_->sentence()});
    };
    if (hint_) {
        hint_->tell_more();
        tell();
        return {};
    }
    advise(view().game(), seat_, [this, tell](const Analysis& analysis) {
        session_->record_hint();
        hint_.emplace(view().kind(), view().game(), seat_, analysis.lines.front(),
                      context_.notation(view().kind()));
        tell();
    });
    say({msg("Looking for a good move...")});
    return {};
}

Result<void> Controller::ask_for_estimate() {
    const Status& status = view().status();
    if (status.phase != Phase::play) return fail("There is nothing to estimate now.");
    if (!session_->hints_allowed()) return request(Request::Verb::hints);
    // The engine thinks on the mover's copy of the game, and its opinion would tell of what that holds.
    if (status.secrecy == Secrecy::per_seat && status.turn != seat_ && !is_watching())
        return fail("It is not your turn.");
    advise(session_->view(status.turn).game(), status.turn,
           [this, mover = status.turn](const Analysis& analysis) {
               if (!analysis.scored) return say({msg("This engine gives no scores.")});
               const Narrator names = narrator();
               const Team team = view().kind().team_of(mover);
               estimate_ = {describe_lead(analysis, names.team(team), names.team(other(team))),
                            analysis.ownership};
               say({msg("Estimate: {0}.", estimate_->verdict)});
           });
    say({msg("Judging the position...")});
    return {};
}

Result<void> Controller::ask_for_threat() {
    if (view().status().phase != Phase::play) return fail("Nothing can be threatened now.");
    if (!session_->hints_allowed()) return request(Request::Verb::hints);
    if (!may_act()) return fail("It is not your turn.");
    session_->record_hint();
    auto passed = view().kind().coach.after_null_move(view().game());
    if (!passed) {
        say({passed.error()});
        return {};
    }
    const std::shared_ptr<const Game> game = *std::move(passed);
    const Seat opponent = game->status().turn;
    advise(*game, opponent, [this, game, opponent](const Analysis& analysis) {
        const PrincipalVariation& line = analysis.lines.front();
        const Aim aim = view().kind().coach.aim(*game, line);
        const Message move =
            name_move(*game, opponent, line.actions.front(), context_.notation(view().kind()));
        const Message side = narrator().side(opponent);
        threat_ = {aim.motif.empty()
                       ? msg("Nothing urgent. Given a free move, {0} would {2}: {1}.", side, move, aim.idea)
                       : msg("{0} threatens to {2}: {1}.", side, move, aim.idea),
                   picks_of(game->choices(opponent), line.actions.front())};
        say({threat_->sentence});
    });
    say({msg("Judging the position...")});
    return {};
}

bool Controller::can_teach() const {
    return view().lone_human() && !session_->link() && session_->hints_allowed();
}

Result<void> Controller::toggle_teaching() {
    if (!can_teach()) return fail("Only a game against the computer can be a teaching game.");
    teaches_ = !teaches_;
    say({teaches_ ? msg("The coach will stop you after a blunder.") : msg("The coach will not stop you.")});
    return {};
}

Result<void> Controller::play_on() {
    if (!correction_) return fail("The coach is not waiting.");
    correction_.reset();
    set_curtain(curtained_);
    schedule_turns();
    return {};
}

// The computer does not answer until the coach has nothing to say.
bool Controller::waits_for_coach() {
    if (std::exchange(is_unjudged_, false) && view().status().phase == Phase::play) {
        if (!teacher_) teacher_.emplace(context_.loop, view().kind(), context_.make_adviser(view().kind()));
        const std::shared_ptr<const Game> before = view().board_after(view().move_count() - 1);
        const auto move = std::ranges::find_if(view().log().rbegin(), view().log().rend(), &Ply::is_move);
        teacher_->start(*before, seat_, move->entry().action,
                        [this, before](const Result<Judgement>& judgement) {
                            schedule_turns();
                            if (judgement && judgement->grade() == Grade::blunder)
                                stop_to_correct({*judgement, before});
                            set_curtain(curtained_);
                        });
        set_curtain(curtained_);
    }
    return is_coaching();
}

void Controller::stop_to_correct(Correction correction) {
    session_->record_hint();
    correction_ = std::move(correction);
    const Judgement& judgement = correction_->judgement;
    const Message move =
        name_move(*correction_->before, seat_, judgement.action(), context_.notation(view().kind()));
    correction_->sentences = {grade_sentence(Grade::blunder, move), judgement.explanation.reason};
    say(correction_->sentences);
}

}  // namespace qiguan::tui
