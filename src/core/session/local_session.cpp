#include "core/session/local_session.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "core/match/match_record.h"
#include "core/storage/player_stats.h"

namespace qiguan {
namespace {

// A computer that was left to move would think afresh, and so drop what is still to be redone.
Result<void> redo_to_a_person(Match& match) {
    auto redone = match.redo(match.lone_human());
    while (redone && match.shares_keyboard() && !match.undone().empty() &&
           match.config().players[match.status().turn].type == PlayerType::computer)
        redone = match.redo({});
    return redone;
}

}  // namespace

LocalSession::LocalSession(EventLoop& loop, SavedGame game, SaveFile save_file)
    : Session(loop, std::move(game), std::move(save_file)) {
    match().set_paused(false);
    restart_clock();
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
    const bool was_over = match().over();
    charge_clock();
    if (match().over() != was_over) return fail("The game is over.");
    const auto event = carry_out(request);
    if (!event) return event.failure();
    publish(*event);
    return {};
}

Result<SessionEvent> LocalSession::carry_out(const Request& request) {
    using enum Request::Verb;
    if (request.verb == hints || request.verb == say || request.verb == claim)
        return fail("That is for games over a link.");
    Match& whole = *game().whole();
    if (request.verb == act || request.verb == redo) {
        const auto played =
            request.verb == act ? whole.play_typed(request.seat, request.text) : redo_to_a_person(whole);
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
void LocalSession::publish(const SessionEvent& event) {
    restart_clock();
    (void)commit();
    if (auto result = result_of(match())) unwritten_results_.push_back(*std::move(result));
    write_results();
    notify(event);
}

// A result that cannot be written waits, through any undo or rematch, for a write that succeeds.
void LocalSession::write_results() {
    const auto written = record_results(unwritten_results_);
    if (written) unwritten_results_.clear();
    results_trouble_ = written.error();
}

std::vector<Message> LocalSession::verdict() const {
    if (results_trouble_.empty()) return {};
    return {msg("This game is not in your results yet. {0}", results_trouble_)};
}

void LocalSession::leave() {
    charge_clock();
    if (running_time_) match().set_time_left(*match().clocks()->running(), running_time_->confirmed());
    Session::leave();
    restart_clock();
    write_results();
}

void LocalSession::hold_clocks(bool held) {
    if (!match().clocks()) return;
    const std::optional<Seat> running = match().clocks()->running();
    match().set_paused(held);
    if (match().clocks()->running() == running) return;
    restart_clock();
    (void)commit();
}

// The match's clock runs on the wall's time, so it is set back here by however long its player was away.
void LocalSession::charge_clock() {
    if (!running_time_) return;
    const Seat seat = *match().clocks()->running();
    const bool is_person = match().config().players[seat].type == PlayerType::human;
    const Presence presence = is_person && presence_ ? presence_() : Presence{Instant::max()};
    running_time_->update(std::chrono::steady_clock::now(), presence);
    match().set_time_left(seat, running_time_->shown());
    if (running_time_->confirmed().count() > 0) return schedule_tick();
    publish(give_up(match(), {Ending::Kind::time, seat}));
}

void LocalSession::restart_clock() {
    running_time_.reset();
    tick_.reset();
    const auto& clocks = match().clocks();
    if (!clocks || !clocks->running()) return;
    running_time_.emplace(clocks->left(*clocks->running()), std::chrono::steady_clock::now());
    schedule_tick();
}

void LocalSession::schedule_tick() {
    const Milliseconds left = running_time_->shown();
    tick_ = loop().after(left.count() > 0 ? std::min(left, AttendedTime::tick) : AttendedTime::tick,
                         [this] { charge_clock(); });
}

void LocalSession::flag_fell(Seat /*seat*/) {
    charge_clock();
}

}  // namespace qiguan
