// A RemoteSession's clocks. Each program times its own player and calls its own flag, so a slow link or a
// frozen partner costs nobody time. Against a partner who stalls there is the grace period, and the claim.
#include <chrono>
#include <optional>
#include <utility>

#include "net/session/remote_session.h"

namespace qiguan::net {

void RemoteSession::flag_fell(Seat seat) {
    if (seat == this->seat()) go_on();
}

void RemoteSession::note_own_flag() {
    const auto& clocks = match().clocks();
    if (intent_ || !clocks || clocks->running() != seat() || clocks->left(seat()) > Milliseconds::zero())
        return;
    intent_ = Intent{};
    intent_->changes_seen = changes_;
}

// A game that was opened from its save is adjourned until the partner has come too.
bool RemoteSession::waits_for_partner() const {
    if (!match().is_timed() || !has_met_ || is_behind_on_disk_ || status_.state == LinkStatus::State::broken)
        return false;
    if (replica_.due()) return replica_.due() == partner();
    return match().status().turn == partner() || (intent_ && intent_->stops_clock());
}

void RemoteSession::update_clocks() {
    match().set_paused(!is_in_step() || replica_.due() || (intent_ && intent_->stops_clock()));
    const bool waits = waits_for_partner();
    const bool may_claim = waits && grace_.is_over(banked_time(match(), partner()),
                                                   match().clocks()->left(partner()), is_in_step());
    // To wait on after that is the player's gift.
    grace_.set_waiting(waits && !may_claim);
    if (std::exchange(status_.may_claim, may_claim) != may_claim && may_claim)
        events_.push_back({SessionEvent::Kind::remark, partner(),
                           msg("Your partner's grace period is over. You may claim the win, or adjourn.")});
}

// In byo-yomi the partner's move may have taken most of a period, of which their clock keeps no trace.
Milliseconds RemoteSession::uncharged_time(const std::optional<SessionEvent>& event) const {
    const auto& control = match().config().clock;
    const bool has_moved = event && event->kind == SessionEvent::Kind::played && event->seat == partner();
    return control && has_moved && control->in_periods(banked_time(match(), partner())) ? control->period
                                                                                        : Milliseconds{0};
}

// A claim is no step: the partner may be gone for good, or have a step of their own stuck in a dead link.
Result<void> RemoteSession::claim() {
    if (match().over()) return fail("The game is over.");
    if (!match().clocks()) return fail("Only a game with a clock can be claimed.");
    if (!status_.may_claim)
        return fail(
            "You may claim once your partner has kept you waiting for {0} seconds beyond their clock.",
            std::chrono::ceil<std::chrono::seconds>(timeouts_.grace).count());
    match().end({Ending::Kind::time, partner()});
    intent_.reset();
    link_state_.game.claimed = link_state_.awaited = true;
    if (replica_.has_secrets()) link_state_.game.audit = Audit::unverified;
    events_.push_back({SessionEvent::Kind::ended, partner()});
    if (is_linked())
        tell_of_claim();
    else
        publish();
    return {};
}

void RemoteSession::tell_of_claim() {
    link_state_.awaited = false;
    hang_up(Goodbye::claimed, LinkStatus::State::left, msg("You have claimed the win on time."));
}

// This end cannot know how long the partner waited, but it knows when there was no time for such a wait.
void RemoteSession::hear_claim() {
    const auto unexplained = std::chrono::system_clock::now() - game_start_ - replica_.time_spent(seat()) -
                             replica_.time_spent(partner());
    if (!match().clocks() || match().over() || (!is_resumed_ && unexplained < timeouts_.grace))
        return lose_link(
            LinkStatus::State::broken,
            msg("Your partner has claimed the win on time, which this end's clock does not bear out."));
    match().end({Ending::Kind::time, seat()});
    intent_.reset();
    link_state_.game.claimed = true;
    link_state_.awaited = false;
    if (replica_.has_secrets()) link_state_.game.audit = Audit::unverified;
    events_.push_back({SessionEvent::Kind::ended, seat()});
    lose_link(LinkStatus::State::left, goodbye_text(Goodbye::claimed));
}

}  // namespace qiguan::net
