#include "core/session/request.h"

#include <algorithm>
#include <cstddef>
#include <ranges>

namespace qiguan {
namespace {

using Verb = Request::Verb;

// The number of events that an undo keeps. A resignation or a fallen flag is taken back by itself. Else it
// goes back to the asker's last move, to the last move of a person here, or by one move if there is none.
std::optional<std::size_t> undo_target(const MatchState& match, Seat asker) {
    if (match.ending()) return match.event_count();
    if (match.is_linked()) return match.undo_point(asker);
    if (match.is_watched()) return match.undo_point({});
    std::optional<std::size_t> latest;
    for (const Seat seat : match.seats_of(PlayerType::human))
        latest = std::max(latest, match.undo_point(seat));
    return latest;
}

// The others may not bring a player back who has given up, and may be gone. Among four, that is the only
// event in play that is no move.
bool undoes_a_withdrawal(const MatchState& match, Seat asker) {
    for (const Ply& ply : std::views::reverse(match.log())) {
        if (ply.is_move() && ply.entry().seat == asker) return false;
        if (!ply.is_move() && !ply.entry().is_note) return match.kind().has_allies();
    }
    return false;
}

bool has_offer_to_answer(const MatchState& match, Seat seat) {
    return match.offer() && (match.over() || !match.status().is_out[seat]) &&
           match.kind().team_of(match.offer()->from) != match.kind().team_of(seat);
}

SessionEvent grant(MatchState& match, const Offer& offer, Seat granter) {
    using enum SessionEvent::Kind;
    switch (offer.kind) {
        case Offer::Kind::hints: return {hints_on, granter};
        case Offer::Kind::rematch: return {restarted, offer.from};
        case Offer::Kind::draw: match.end({Ending::Kind::agreement, granter}); return {ended, granter};
        case Offer::Kind::undo: break;
    }
    match.take_back(undo_target(match, offer.from).value_or(match.event_count()));
    match.record_assistance(&Assistance::undo_or_hint);
    return {taken_back, offer.from};
}

}  // namespace

std::optional<Offer::Kind> offered_by(Verb verb) {
    switch (verb) {
        case Verb::draw: return Offer::Kind::draw;
        case Verb::undo: return Offer::Kind::undo;
        case Verb::rematch: return Offer::Kind::rematch;
        case Verb::hints: return Offer::Kind::hints;
        default: return std::nullopt;
    }
}

Result<void> check_request(const MatchState& match, Seat seat, Verb verb) {
    if ((verb == Verb::act || verb == Verb::resign || verb == Verb::draw) && match.over())
        return fail("The game is over.");
    // A player who is out may still ask for all that concerns no other person.
    if (!match.over() && match.status().is_out[seat] && (match.has_human_ally(seat) || match.is_linked()) &&
        (verb != Verb::undo || match.is_linked()))
        return fail("You are out, and your ally plays on.");
    if (verb == Verb::act && !match.status().may_act[seat]) return fail("It is not your turn.");
    if (verb == Verb::undo && !undo_target(match, seat)) return fail("There is no move to undo.");
    if (verb == Verb::undo && match.is_linked() && undoes_a_withdrawal(match, seat))
        return fail("A player has left the game since your last move.");
    if (verb == Verb::rematch && !match.over()) return fail("Finish or resign this game first.");
    const bool answers = has_offer_to_answer(match, seat);
    if ((verb == Verb::accept || verb == Verb::decline) && !answers)
        return fail("There is no offer to answer.");

    if (!match.is_linked() || !match.offer() || !offered_by(verb)) return {};
    const bool is_same_topic = match.offer()->kind == offered_by(verb);
    if (!answers && is_same_topic) return fail("Your partner has yet to answer that.");
    if (answers && !is_same_topic) return fail("Answer your partner's request first.");
    return {};
}

SessionEvent give_up(MatchState& match, const Ending& ending) {
    if (match.withdraw(ending)) return {SessionEvent::Kind::played, ending.seat};
    match.end(ending);
    return {SessionEvent::Kind::ended, ending.seat};
}

Result<SessionEvent> apply_request(MatchState& match, Seat seat, Verb verb) {
    if (const auto allowed = check_request(match, seat, verb); !allowed) return allowed.failure();
    if (verb == Verb::resign) return give_up(match, {Ending::Kind::resignation, seat});
    if (!match.is_linked() && (verb == Verb::undo || verb == Verb::rematch))
        return grant(match, {*offered_by(verb), seat}, seat);
    if (!has_offer_to_answer(match, seat)) {
        match.set_offer(Offer{*offered_by(verb), seat});
        return SessionEvent{SessionEvent::Kind::offered, seat};
    }
    // To ask for what the opponent has just offered is to accept it.
    const Offer offer = *match.offer();
    match.set_offer(std::nullopt);
    if (verb == Verb::decline) return SessionEvent{SessionEvent::Kind::declined, seat};
    return grant(match, offer, seat);
}

}  // namespace qiguan
