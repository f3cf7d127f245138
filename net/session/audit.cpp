#include "net/session/audit.h"

#include <cstddef>
#include <utility>

namespace qiguan::net {
namespace {

// That of the share, then those of the actions.
std::vector<std::string> partner_commitments(const MatchState& match, const LinkState& link_state) {
    std::vector<std::string> commitments{link_state.partner_share};
    const auto log = shared_log(match);
    for (const auto& [place, commitment] : link_state.commitments)
        if (place < log.size() && log[place]->seat != own_seat(match)) commitments.push_back(commitment);
    return commitments;
}

}  // namespace

bool shows_enough(const MatchState& match, const LinkState& link_state, const Secrets& shown) {
    return shown.size() >= partner_commitments(match, link_state).size();
}

Result<Disclosure> open_commitments(const MatchState& match, const LinkState& link_state,
                                    const Secrets& shown) {
    Disclosure disclosure;
    const auto commitments = partner_commitments(match, link_state);
    for (std::size_t index = 0; index < commitments.size(); ++index) {
        const Secret* secret = find_opening(shown, commitments[index]);
        if (!secret) return fail("A layout or a shuffle is not the one that was sealed at the start.");
        const Secret& own_share = link_state.secrets.front();
        if (index > 0)
            disclosure.actions.push_back(secret->text);
        else if (link_state.role == Role::host)
            disclosure.deal = joint_deal(own_share, *secret);
        else
            disclosure.deal = joint_deal(*secret, own_share);
    }
    return disclosure;
}

void run_audit(SavedGame& game, LinkState& link_state, const Secrets& shown) {
    const SeatView& match = game.match->view(own_seat(*game.match));
    const bool is_decided = link_state.audit == Audit::passed || link_state.audit == Audit::failed;
    if (!match.over() || !has_secrets(match, link_state) || is_decided) return;
    if (!shows_enough(match, link_state, shown)) {
        link_state.audit = Audit::unverified;
        return;
    }
    const auto disclosure = open_commitments(match, link_state, shown);
    auto whole = disclosure ? Match::verify_and_reveal(match, disclosure->deal, disclosure->actions)
                            : disclosure.failure();
    link_state.audit = whole ? Audit::passed : Audit::failed;
    link_state.lie = whole.error();
    if (whole) game = *std::move(whole);
}

std::vector<Message> audit_verdict(const LinkState& link_state) {
    switch (link_state.audit) {
        case Audit::passed: return {msg("Verified: the whole game fits what was sealed at the start.")};
        case Audit::failed: return {msg("The audit failed: your partner's program lied."), link_state.lie};
        case Audit::unverified: return {msg("Unverified: your partner's secrets never arrived.")};
        case Audit::none: break;
    }
    return {};
}

}  // namespace qiguan::net
