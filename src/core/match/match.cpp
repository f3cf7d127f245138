#include "core/match/match.h"

#include "core/game/record.h"

namespace qiguan {

Result<Match> Match::start(const GameKind& kind, MatchConfig config) {
    auto referee = new_game(kind, config.setup);
    if (!referee) return referee.failure();
    config.setup.options = *complete_options(kind.options, config.setup.options);
    Match match(kind, config, *std::move(referee));
    for (const Seat seat : kind.seats()) {
        auto view = SeatView::start(kind, config, seat);
        if (!view) return view.failure();
        match.views_.push_back(*std::move(view));
    }
    match.refresh();
    return match;
}

Match& Match::operator=(Match&& other) noexcept {
    take_rest_of(other);
    MatchState::operator=(std::move(other));
    return *this;
}

void Match::take_rest_of(Match& other) {
    recorded_result = std::move(other.recorded_result);
    views_ = std::move(other.views_);
    undone_ = std::move(other.undone_);
    overheard_ = std::move(other.overheard_);
    always_revealed_ = other.always_revealed_;
    for (SeatView& view : views_)
        if (view.revealed_) view.revealed_ = &log_;
}

void Match::refresh() {
    MatchState::refresh();
    const bool reveals =
        always_revealed_ || over() || (status().secrecy == Secrecy::per_seat && is_watched());
    for (SeatView& view : views_) {
        view.follow(*this);
        view.revealed_ = reveals ? &log_ : nullptr;
    }
}

Result<void> Match::play(Seat seat, const Action& action) {
    const bool is_note = action.kind == Action::Kind::note;
    auto added = replay({seat, is_note, action.text, "", is_note ? std::nullopt : time_after_move(seat)});
    if (added && !is_note) undone_.clear();
    return added;
}

Result<void> Match::play_typed(Seat seat, std::string_view typed) {
    const auto action = view(seat).read(typed);
    return action ? play(seat, *action) : action.failure();
}

Result<void> Match::replay(const LogEntry& entry) {
    if (entry.is_note) return views_[static_cast<std::size_t>(entry.seat)].replay(entry);
    if (ending()) return fail("The game is over.");
    auto event = referee().judge(entry.seat, entry.action);
    if (!event) return event.failure();
    if (!entry.event.empty() && entry.event != event->referee) {
        if (!referee().keeps_saved_event(entry.action, entry.event))
            return fail("It should have come to \"{0}\".", event->referee);
        event = Event::open(entry.event);
    }

    LogEntry judged = entry;
    judged.event = event->referee;
    if (auto added = log_.append(judged); !added) return added;
    overheard_.erase(log().size() - 1);
    if (event->overheard != event->referee) overheard_[log().size() - 1] = event->overheard;
    const Ply* twin = &log().back();
    for (SeatView& view : views_) {
        if (auto heard = view.log_.append(as_heard_by(view.seat(), entry, *event), twin); !heard)
            return heard;
        twin = &view.log().back();
    }
    event_added(entry);
    return {};
}

bool Match::withdraw(const Ending& ending) {
    const bool on_time = ending.kind == Ending::Kind::time;
    LogEntry entry{.seat = ending.seat, .action = referee().withdrawal(ending.seat, on_time)};
    if (clocks()) entry.time_left = on_time ? Milliseconds{0} : clocks()->left(ending.seat);
    if (entry.action.empty() || !replay(entry)) return false;
    undone_.clear();
    set_offer(std::nullopt);
    return true;
}

std::vector<const LogEntry*> Match::entries() const {
    std::vector<const LogEntry*> all;
    PerSeat<std::size_t> next;
    for (std::size_t event = 0;; ++event) {
        for (const SeatView& view : views_) {
            std::size_t& index = next[view.seat()];
            for (; index < view.log().size() && view.log()[index].entry().is_note; ++index)
                all.push_back(&view.log()[index].entry());
            ++index;
        }
        if (event == log().size()) return all;
        all.push_back(&log()[event].entry());
    }
}

LogEntry Match::public_entry(std::size_t index) const {
    LogEntry entry = log()[index].entry();
    if (const auto found = overheard_.find(index); found != overheard_.end()) entry.event = found->second;
    if (!entry.event.starts_with(entry.action)) entry.action.clear();
    return entry;
}

void Match::take_back(std::size_t events) {
    bool saw_hidden = over() && status().secrecy != Secrecy::none;
    for (std::size_t index = log().size(); index-- > events;) undone_.push_back(log()[index].entry());
    log_.truncate(events);
    for (SeatView& view : views_) {
        view.take_back(events);
        saw_hidden |= view.assistance().saw_hidden_pieces;
    }
    events_removed();
    if (saw_hidden) record_assistance(&Assistance::saw_hidden_pieces);
}

void Match::rewind(std::size_t events) {
    log_.truncate(events);
    for (SeatView& view : views_) view.log_.truncate(events);
    events_removed();
}

Result<void> Match::redo(std::optional<Seat> seat) {
    if (undone_.empty()) return fail("There is nothing to redo.");
    for (bool moved = false; !undone_.empty(); undone_.pop_back()) {
        const LogEntry& next = undone_.back();
        const bool at_a_turn = status().phase == Phase::play && !next.is_note && (!seat || next.seat == seat);
        if (moved && at_a_turn) break;
        // A save may hold an undone note, which need no longer fit.
        if (auto added = replay(next); !added && !next.is_note) return added;
        moved |= !next.is_note;
    }
    return {};
}

Result<Match> Match::verify_and_reveal(const SeatView& view, std::uint64_t deal,
                                       const std::vector<std::string>& secrets,
                                       const std::string& dealt_position) {
    MatchConfig config = view.config();
    config.setup.deal = deal;
    if (!dealt_position.empty()) config.setup.position = dealt_position;
    auto whole = start(view.kind(), config);
    if (!whole) return whole;

    auto secret = secrets.begin();
    for (const Ply& ply : view.log()) {
        const std::string& told = ply.entry().event;
        LogEntry entry = ply.entry();
        if (!whole->referee().keeps_saved_event(entry.action, told)) entry.event.clear();
        if (entry.action.empty() && secret != secrets.end()) entry.action = *secret++;
        const int number = whole->move_count() + 1;
        if (const auto added = whole->replay(entry); !added)
            return Failure{bad_move(number, told, added.error())};
        if (const std::string& truth = whole->view(view.seat()).log().back().entry().event; truth != told)
            return Failure{bad_move(number, told, msg("It should have come to \"{0}\".", truth))};
    }
    whole->follow(view);
    return whole;
}

void Match::replace_players(const PerSeat<Player>& players, std::uint64_t seed) {
    config_.players = players;
    config_.seed = seed;
    for (SeatView& view : views_) {
        view.config_.players = players;
        view.config_.seed = seed;
    }
    refresh();
}

void Match::reveal_boards() {
    always_revealed_ = true;
    refresh();
}

}  // namespace qiguan
