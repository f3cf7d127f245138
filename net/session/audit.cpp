#include "net/session/audit.h"

#include <cstddef>
#include <string>
#include <utility>

#include "core/base/random.h"
#include "core/base/text.h"

namespace qiguan::net {
namespace {

Failure broken_seal() {
    return fail("A layout or a shuffle is not the one that was sealed at the start.");
}

// Whether the replica's own seat would have made this step. Its other steps are free choices.
Result<void> check_honest(const FreshGame& mirror, const Step& step) {
    Result<Fields> honest = step.words;
    if (step.kind() == "move") {
        FieldReader words(step.words);
        const auto time_left = read_time_word(words);
        honest = mirror.replica.action_words(mirror.view, words.text(), time_left);
    } else if (mirror.replica.due() && !step.is_given() && step.kind() != "reveal") {
        honest = mirror.replica.due_words(mirror.view);
    }
    if (!honest) return honest.failure();
    if (*honest == step.words) return {};
    if (step.kind() == "start") return broken_seal();
    return fail("What your partner's program said does not fit its pieces.");
}

// Release 1.0.0 dealt the pieces from a share of each player's, and its host turned them up.
Result<void> check_released_deal(const SeatView& given, const LinkState& link_state, const Secrets& shown) {
    const Secret* partners = find_opening(shown, link_state.game.partner_share);
    if (!partners) return broken_seal();
    const std::string& own = link_state.game.released.front().text;
    const std::string deal = link_state.role == Role::host ? hash_of({"deal", own, partners->text})
                                                           : hash_of({"deal", partners->text, own});
    const auto whole = Match::verify_and_reveal(given, number_from(deal), {});
    return whole ? Result<void>() : whole.failure();
}

// The points that nobody turned up get the rest of the bag, in an order that both ends arrive at.
std::string dealt_position(const Game& start, const Replica& replica, const Replica::Identity& partner) {
    if (replica.bag().empty() && replica.drawn().empty()) return {};
    PerSeat<std::string> seeds;
    seeds[partner.seat] = partner.seed;
    seeds[replica.identity().seat] = replica.identity().seed;
    std::vector<std::string> rest = replica.bag();
    Random(number_from(hash_of({"rest", seeds[Seat::first], seeds[Seat::second]}))).shuffle(rest);
    return start.private_rules()->position_dealt(replica.drawn(), rest);
}

}  // namespace

Message at_move_of(const Step& step, const MatchState& match, const Replica& replica, const Message& wrong) {
    constexpr std::size_t action_field = 2;
    const bool is_move =
        (step.kind() == "move" || step.kind() == "given") && step.words.size() > action_field;
    const std::string action = replica.unsettled() ? replica.unsettled()->action
                               : is_move           ? step.words[action_field]
                                                   : "";
    return action.empty() ? wrong : msg("Move {0}, {1}: {2}", match.move_count() + 1, excerpt(action), wrong);
}

Result<Match> audit_game(const SeatView& view, const Replica& replica, const LinkState& link_state) {
    const Replica::Identity& partner = *replica.revealed(partner_of(view.seat()));
    auto mirror = FreshGame::start(view.kind(), link_state.starting_config(view), partner);
    if (!mirror) return mirror.failure();
    const std::string position = dealt_position(mirror->view.game(), replica, partner);

    for (const Step& step : replica.transcript().steps()) {
        const bool ends_given = !step.is_given() && !mirror->replica.has_started(partner.host);
        if (ends_given && !mirror->replica.drawn().empty() && !link_state.game.released.empty())
            if (const auto dealt = check_released_deal(mirror->view, link_state, partner.released); !dealt)
                return dealt.failure();
        const Result<void> honest = step.seat == partner.seat ? check_honest(*mirror, step) : Result<void>();
        const auto applied = honest ? mirror->replica.apply(mirror->view, step) : honest.failure();
        if (!applied) return Failure{at_move_of(step, mirror->view, mirror->replica, applied.error())};
    }
    return Match::verify_and_reveal(view, 0, {mirror->replica.secret_of(partner.seat)}, position);
}

std::vector<Message> audit_verdict(const LinkState& link_state) {
    switch (link_state.game.audit) {
        case Audit::passed: return {msg("Verified: the whole game fits what was sealed at the start.")};
        case Audit::failed:
            return {msg("The audit failed: your partner's program lied."), link_state.game.lie};
        case Audit::unverified: return {msg("Unverified: your partner's secrets never arrived.")};
        case Audit::none: break;
    }
    return {};
}

}  // namespace qiguan::net
