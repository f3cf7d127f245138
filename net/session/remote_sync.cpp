// How a RemoteSession starts each connection. Both ends say how far they have got, and the one with the
// higher revision sends what the other lacks. Its tags show the other that no step was made up in its name.
#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "net/session/remote_session.h"

namespace qiguan::net {
namespace {

bool is_forged(const Step& step, const Replica& replica, const std::string& tag_key) {
    const Seat own = replica.identity().seat;
    return step.seat == own && !step.is_given() &&
           !same_secret(step.tag, replica.transcript().tagged(own, step.words, tag_key).tag);
}

}  // namespace

SyncLine RemoteSession::sync_line() const {
    const std::size_t length = transcript().size();
    return {link_state_.game.number, link_state_.game.given_revision + length - transcript().given_count(),
            length, transcript().head()};
}

// A program that has just started cannot know what its player agreed to before.
bool RemoteSession::may_follow_to_rematch() const {
    const bool is_accepting =
        intent_ && intent_->topic == Offer::Kind::rematch && intent_->verb != Request::Verb::decline;
    return match().over() && (is_accepting || match().offer() == Offer{Offer::Kind::rematch, seat()} ||
                              (is_resumed_ && !has_met_));
}

Result<void> RemoteSession::hear_sync(FieldReader& line) {
    const auto theirs = SyncLine::read(line);
    if (!theirs) return theirs.failure();
    // The partner will follow this end to the rematch and say so, or else hang up.
    if (theirs->game_number < link_state_.game.number) return {};
    if (theirs->game_number > link_state_.game.number) {
        if (theirs->game_number > link_state_.game.number + 1 || !may_follow_to_rematch()) {
            hang_up(Goodbye::outdated, LinkStatus::State::broken,
                    msg("This save is older than your partner's. Open the newest save of this game."));
            return {};
        }
        if (auto started = start_next_game(); !started) return started;
        outgoing_.push_back(sync_line().fields());
    }

    const SyncLine own = sync_line();
    if (own.revision == theirs->revision ? !is_host() : own.revision < theirs->revision) {
        tail_ = {*theirs};
        stage_ = Stage::awaiting_tail;
        if (!outgoing_.empty()) publish();
        return {};
    }
    const bool is_prefix =
        theirs->length <= own.length && transcript().head_at(theirs->length) == theirs->head;
    partner_length_ = is_prefix ? theirs->length : 0;
    told_length_ = own.length;
    outgoing_.push_back({"tail", std::to_string(partner_length_)});
    for (std::size_t index = partner_length_; index < own.length; ++index)
        outgoing_.push_back(step_line(transcript().steps()[index], index));
    stage_ = Stage::in_step;
    has_met_ = true;
    go_on();
    return {};
}

Result<void> RemoteSession::hear_tail(FieldReader& line) {
    tail_.from = line.number(tail_.partner.length);
    if (!line.complete() || (tail_.from != 0 && tail_.from != transcript().size())) return line.malformed();
    stage_ = Stage::catching_up;
    return catch_up_if_complete();
}

Result<void> RemoteSession::catch_up_if_complete() {
    if (tail_.from + tail_.steps.size() < tail_.partner.length) return {};
    const Tail tail = std::exchange(tail_, {});
    const bool had_started = replica_.has_started(seat());
    if (tail.from == transcript().size()) {
        if (auto extended = extend_by(tail.steps.steps()); !extended) return extended;
    } else if (const auto replaced = replace_by(tail.steps.steps()); !replaced) {
        return replaced.failure();
    } else if (!*replaced) {
        hang_up(Goodbye::diverged, LinkStatus::State::broken, goodbye_text(Goodbye::diverged));
        return {};
    }
    const std::size_t made = transcript().size() - transcript().given_count();
    if (transcript().head() != tail.partner.head || tail.partner.revision < made) return not_agreed();
    if (!had_started) link_state_.game.given_revision = tail.partner.revision - made;
    partner_length_ = transcript().size();
    told_length_ = 0;
    stage_ = Stage::in_step;
    has_met_ = true;
    go_on();
    return {};
}

Result<void> RemoteSession::extend_by(const std::vector<Step>& steps) {
    // Nothing can prove a given step, so only these two cases take any.
    const bool may_be_given = !link_state_.game.released.empty() ||
                              (!is_host() && link_state_.game.number == 1 && !replica_.has_secrets());
    for (const Step& step : steps) {
        if (step.is_given() ? !may_be_given : is_forged(step, replica_, link_state_.tag_key()))
            return not_agreed();
        if (auto taken = take(step, false); !taken) return taken;
    }
    return {};
}

// The transcripts part ways if both players went on from older copies of their saves. The partner's is taken
// if this player has made more steps in it than in their own, so nobody can undo a move by offering another
// past. They also part if an undo of release 1.0.0 reached only one save.
Result<bool> RemoteSession::replace_by(const std::vector<Step>& steps) {
    const auto own_steps = [this](const std::vector<Step>& among) {
        return std::ranges::count_if(
            among, [this](const Step& step) { return step.seat == seat() && !step.is_given(); });
    };
    const bool is_upgrade = !link_state_.game.released.empty() && !replica_.has_started(seat());
    const bool is_further = own_steps(steps) > own_steps(transcript().steps()) + (intent_ ? 1 : 0);
    if ((!is_upgrade && !is_further) || link_state_.game.audit != Audit::none) return false;

    auto other = FreshGame::start(match().kind(), match().config(), link_state_.identity(seat()));
    if (!other) return other.failure();
    for (const Step& step : steps)
        if (is_forged(step, other->replica, link_state_.tag_key()) ||
            !other->replica.apply(other->view, step))
            return not_agreed();
    other->view.record_assistance(&Assistance::undo_or_hint);
    game() = std::move(other->view);
    replica_ = std::move(other->replica);
    intent_.reset();
    (void)follow_event({SessionEvent::Kind::taken_back, partner()});
    if (replica_.is_closing()) run_audit();
    return true;
}

}  // namespace qiguan::net
