#include "core/session/local_session.h"

namespace qiguan {

LocalSession::LocalSession(EventLoop& loop, Match match, SaveFile save_file)
    : Session(loop, std::move(match), std::move(save_file)) {
    change_match().set_paused(false);
    // Merely looking at a save leaves it untouched.
    if (!this->save_file().saved() || (this->match().clocks() && !this->match().over())) commit();
}

Result<void> LocalSession::request(const Request& request) {
    const auto news = carry_out(request);
    if (!news) return news.failure();
    commit();
    tell({*news, request.seat});
    return {};
}

void LocalSession::hold_clocks(bool held) {
    if (!match().clocks()) return;
    const std::optional<Seat> running = match().clocks()->running();
    change_match().set_paused(held);
    if (match().clocks()->running() != running) commit();
}

void LocalSession::flag_fell(Seat seat) {
    change_match().end({Ending::Kind::time, seat});
    commit();
    tell({SessionEvent::Kind::ended, seat});
}

Result<SessionEvent::Kind> LocalSession::carry_out(const Request& request) {
    using enum Request::Verb;
    switch (request.verb) {
        case act: return this->act(request);
        case undo: return this->undo();
        case redo:
            if (const auto done = change_match().redo(match().config().lone_human()); !done)
                return done.failure();
            return SessionEvent::Kind::played;
        case resign:
            if (match().over()) return fail("The game is over.");
            change_match().end({Ending::Kind::resignation, request.seat});
            return SessionEvent::Kind::ended;
        case draw: return offer_draw(request.seat);
        case accept:
        case decline: return answer(request.seat, request.verb == accept);
        case rematch: return this->rematch();
        case hints:
        case say: break;
    }
    return fail("That is for games over a link.");
}

Result<SessionEvent::Kind> LocalSession::act(const Request& request) {
    const auto action = match().read(request.seat, request.text);
    if (!action) return action.failure();
    if (const auto played = change_match().play(request.seat, *action); !played) return played.failure();
    return SessionEvent::Kind::played;
}

Result<SessionEvent::Kind> LocalSession::undo() {
    // A resignation or a fallen flag is taken back by itself, without the move before it.
    const auto length =
        match().ending() ? match().log().size() : match().undo_point(match().config().lone_human());
    if (!length) return fail("There is no move to undo.");
    change_match().take_back(*length);
    return SessionEvent::Kind::taken_back;
}

Result<SessionEvent::Kind> LocalSession::offer_draw(Seat seat) {
    if (match().over()) return fail("The game is over.");
    if (match().offer() && match().offer()->from != seat) return answer(seat, true);
    change_match().set_offer(Offer{Offer::Kind::draw, seat});
    return SessionEvent::Kind::offered;
}

Result<SessionEvent::Kind> LocalSession::answer(Seat seat, bool accepted) {
    if (!match().offer() || match().offer()->from == seat) return fail("There is no offer to answer.");
    change_match().set_offer(std::nullopt);
    if (!accepted) return SessionEvent::Kind::declined;
    change_match().end({Ending::Kind::agreement, seat});
    return SessionEvent::Kind::ended;
}

Result<SessionEvent::Kind> LocalSession::rematch() {
    if (!match().over()) return fail("Finish or resign this game first.");
    auto next = Match::start(match().kind(), match().rematch_config());
    if (!next) return next.failure();
    change_match() = *std::move(next);
    change_match().set_paused(false);
    save_file().start_next_game();
    return SessionEvent::Kind::restarted;
}

}  // namespace qiguan
