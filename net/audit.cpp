#include "net/audit.h"

namespace qiguan::net {
namespace {

// That of the share, then those of the actions.
std::vector<std::string> partner_seals(const Match& match, const Ledger& ledger) {
    std::vector<std::string> seals{ledger.partner_share};
    const auto log = shared_log(match);
    for (const auto& [place, seal] : ledger.seals)
        if (place < log.size() && log[place]->seat != own_seat(match)) seals.push_back(seal);
    return seals;
}

}  // namespace

bool shows_enough(const Match& match, const Ledger& ledger, const Secrets& shown) {
    return shown.size() >= partner_seals(match, ledger).size();
}

Result<Disclosure> open_seals(const Match& match, const Ledger& ledger, const Secrets& shown) {
    Disclosure disclosure;
    const auto seals = partner_seals(match, ledger);
    for (std::size_t index = 0; index < seals.size(); ++index) {
        const Secret* secret = unseal(shown, seals[index]);
        if (!secret) return fail("A layout or a shuffle is not the one that was sealed at the start.");
        const Secret& own_share = ledger.secrets.front();
        if (index > 0)
            disclosure.actions.push_back(secret->text);
        else if (ledger.role == Role::host)
            disclosure.deal = joint_deal(own_share, *secret);
        else
            disclosure.deal = joint_deal(*secret, own_share);
    }
    return disclosure;
}

void run_audit(Match& match, Ledger& ledger, const Secrets& shown) {
    const bool is_decided = ledger.audit == Audit::passed || ledger.audit == Audit::failed;
    if (!match.over() || !has_secrets(match, ledger) || is_decided) return;
    if (!shows_enough(match, ledger, shown)) {
        ledger.audit = Audit::unverified;
        return;
    }
    const auto disclosure = open_seals(match, ledger, shown);
    auto whole = disclosure ? match.disclosed(disclosure->deal, disclosure->actions) : disclosure.failure();
    ledger.audit = whole ? Audit::passed : Audit::failed;
    ledger.lie = whole.error();
    if (whole) match = *std::move(whole);
}

std::vector<Message> audit_verdict(const Ledger& ledger) {
    switch (ledger.audit) {
        case Audit::passed: return {msg("Verified: the whole game fits what was sealed at the start.")};
        case Audit::failed: return {msg("The audit failed: your partner's program lied."), ledger.lie};
        case Audit::unverified: return {msg("Unverified: your partner's secrets never arrived.")};
        case Audit::none: break;
    }
    return {};
}

}  // namespace qiguan::net
