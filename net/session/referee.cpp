#include "net/session/referee.h"

#include "net/session/audit.h"

namespace qiguan::net {

Failure illegal_move(const Message& why) {
    return fail("The other program sent an illegal move. {0}", why);
}

Result<Referee> Referee::rebuild(const MatchState& match, const LinkState& link_state,
                                 const Secrets& guest_secrets) {
    const auto disclosure = open_commitments(match, link_state, guest_secrets);
    if (!disclosure) return disclosure.failure();
    Setup setup = match.config().setup;
    setup.deal = disclosure->deal;
    auto game = new_game(match.kind(), setup);
    if (!game) return game.failure();

    Referee referee(*std::move(game), own_seat(match));
    auto hidden = disclosure->actions.begin();
    for (const LogEntry* known : shared_log(match)) {
        const auto sealed = link_state.commitments.find(referee.guest_log_.size());
        const std::string commitment = sealed == link_state.commitments.end() ? "" : sealed->second;
        LogEntry entry = *known;
        if (!commitment.empty() && entry.seat != referee.host_) entry.action = *hidden++;
        if (const auto played = referee.play(entry, commitment); !played) return played.failure();
    }
    return referee;
}

Result<void> Referee::check(Seat seat, const RequestLine& request) const {
    const auto action = game_->parse(seat, request.action);
    if (!action) return action.failure();
    if (action->text != request.action ||
        action->kind != (request.salt.empty() ? Action::Kind::open : Action::Kind::secret))
        return fail("It is not written as the protocol asks.");
    return {};
}

Result<LogEntry> Referee::play(LogEntry entry, const std::string& commitment) {
    const auto event = game_->judge(entry.seat, entry.action);
    if (!event) return event.failure();
    if (const auto played = game_->apply(entry.seat, event->referee); !played) return played.failure();

    guest_log_.push_back({as_heard_by(partner_of(host_), entry, *event), commitment});
    return as_heard_by(host_, entry, *event);
}

}  // namespace qiguan::net
