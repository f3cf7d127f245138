#include "core/session/local_session.h"

#include <optional>
#include <utility>

#include "core/match/match_record.h"
#include "core/storage/player_stats.h"

namespace qiguan {

LocalSession::LocalSession(EventLoop& loop, SavedGame game, SaveFile save_file)
    : Session(loop, std::move(game), std::move(save_file)) {
    match().set_paused(false);
    // Merely looking at a save leaves it untouched.
    if (!this->save_file().saved() || (match().clocks() && !match().over())) (void)commit();
}

Result<std::unique_ptr<Session>> LocalSession::start(EventLoop& loop, const GameKind& kind,
                                                     const Record& opening, MatchConfig config) {
    auto match = to_match(kind, opening, opening.tree.line_end(), std::move(config));
    if (!match) return match.failure();
    mark_head_start(*match);
    return std::make_unique<LocalSession>(loop, *std::move(match), SaveFile());
}

Result<void> LocalSession::request(const Request& request) {
    const auto event = carry_out(request);
    if (!event) return event.failure();
    publish(*event);
    return {};
}

Result<SessionEvent> LocalSession::carry_out(const Request& request) {
    using enum Request::Verb;
    if (request.verb == hints || request.verb == say) return fail("That is for games over a link.");
    Match& whole = *game().whole();
    if (request.verb == act || request.verb == redo) {
        const auto played = request.verb == act ? whole.play_typed(request.seat, request.text)
                                                : whole.redo(whole.lone_human());
        if (!played) return played.failure();
        return SessionEvent{SessionEvent::Kind::played, request.seat};
    }
    auto event = apply_request(whole, request.seat, request.verb);
    if (event && event->kind == SessionEvent::Kind::restarted) {
        auto next = Match::start(whole.kind(), whole.rematch_config());
        if (!next) return next.failure();
        whole = *std::move(next);
        whole.set_paused(false);
        save_file().start_next_game();
    }
    return event;
}

// Play goes on after a failed write, which the views show: nobody else holds a copy that could get ahead of
// the save, and the next write catches up.
void LocalSession::publish(SessionEvent event) {
    (void)commit();
    const auto counted = record_result(match());
    result_unwritten_ = !counted;
    if (!counted) event.text = msg("This game is not in your results yet. {0}", counted.error());
    notify(event);
}

void LocalSession::leave() {
    Session::leave();
    if (result_unwritten_) (void)record_result(match());
}

void LocalSession::hold_clocks(bool held) {
    if (!match().clocks()) return;
    const std::optional<Seat> running = match().clocks()->running();
    match().set_paused(held);
    if (match().clocks()->running() != running) (void)commit();
}

void LocalSession::flag_fell(Seat seat) {
    match().end({Ending::Kind::time, seat});
    publish({SessionEvent::Kind::ended, seat});
}

}  // namespace qiguan
