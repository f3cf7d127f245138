#include "net/club/hosted_game.h"

#include <algorithm>

#include "core/session/computer_player.h"

namespace qiguan::club {

Result<HostedGame> HostedGame::open(const Catalog& catalog, StoredGame stored, Duration now,
                                    const Limits& limits) {
    const auto kind = find_game(catalog, stored.summary.terms.game);
    if (!kind) return kind.failure();
    // To the rules for offers every player is at the far end of a link, the computer too.
    MatchConfig config = config_for(stored.summary, "");
    config.setup.deal = stored.deal;
    config.seed = stored.seed;
    auto match = Match::start(**kind, std::move(config));
    if (!match) return match.failure();
    for (const LogEntry& entry : stored.entries)
        if (const auto added = match->replay(entry); !added)
            return Failure{bad_move(match->move_count() + 1, entry.action, added.error())};

    // What ran off a clock before the club went down stays spent.
    if (!stored.state.paused && match->is_timed()) {
        Duration& left = stored.state.time_left[match->status().turn];
        left = std::max(left - (now - stored.state_at), Duration{1});
    }
    stored.state.paused = true;
    if (!stored.entries.empty()) stored.state.impose_on(*match);
    match->set_offer(stored.state.offer);

    HostedGame game(std::move(stored.summary), *std::move(match));
    game.limits_ = limits;
    game.hints_ = stored.state.hints;
    // Whoever is awaited has time to come back after a restart.
    game.moved_at_ = std::max(stored.moved_at, std::min(now + limits.comeback - game.longest_stall(), now));
    game.stored_entries_ = stored.entries.size();
    return game;
}

bool HostedGame::is_computer(Seat seat) const {
    return players()[static_cast<std::size_t>(seat)].kind == Place::Kind::computer;
}

GameSummary HostedGame::summary() const {
    GameSummary summary = summary_;
    summary.moves = match_.move_count();
    const Status& status = match_.status();
    if (status.outcome) summary.result = status.outcome->winner ? team_id(*status.outcome->winner) : "draw";
    for (const Seat seat : match_.seats())
        summary.awaited[seat] =
            !match_.over() &&
            (status.may_act[seat] || (match_.offer() && check_request(match_, seat, Request::Verb::accept)));
    return summary;
}

GameState HostedGame::state(Duration now) const {
    GameState state{.paused = paused_,
                    .hints = hints_,
                    .offer = match_.offer(),
                    .ending = match_.ending(),
                    .patience = patience(now)};
    if (const auto& clocks = match_.clocks())
        for (const Seat seat : match_.seats()) state.time_left[seat] = clocks->left(seat);
    return state;
}

Result<SessionEvent> HostedGame::request(const Request& request, Duration now) {
    using enum Request::Verb;
    if (request.verb == act) return play(request, now);
    if (request.verb == claim) return claim_win(request.seat, now);
    if (request.verb == redo || request.verb == say) return fail("There is nothing to redo.");
    if (match_.over() && (request.verb == undo || request.verb == hints)) return fail("The game is over.");
    if (request.verb == hints && terms().rated) return fail("A rated game has no hints.");
    auto event = apply_request(match_, request.seat, request.verb);
    if (!event) return event;
    hints_ |= event->kind == SessionEvent::Kind::hints_on;
    if (event->changes_game()) ++version_;
    if (event->changes_game()) moved_at_ = now;
    if (event->kind == SessionEvent::Kind::taken_back) {
        opinions_ = {};
        for (const Seat seat : match_.seats()) resign_policies_[seat].forget_moves();
    }
    return event;
}

Result<SessionEvent> HostedGame::play(const Request& request, Duration now) {
    const SeatView& view = match_.view(request.seat);
    const auto action = view.read(request.text);
    if (!action) return action.failure();
    const bool is_note = action->kind == Action::Kind::note;
    if (is_note && view.log().size() - view.event_count() >= limits_.notes_per_seat)
        return fail("A player may make {0} notes in a game.", limits_.notes_per_seat);
    if (view.event_count() >= limits_.events_per_game)
        return fail("The game has more than {0} moves.", limits_.events_per_game);
    if (const auto played = match_.play(request.seat, *action); !played) return played.failure();
    if (!is_note) {
        ++version_;
        moved_at_ = now;
    }
    return SessionEvent{SessionEvent::Kind::played, request.seat};
}

std::optional<Duration> HostedGame::patience(Duration now) const {
    if (match_.over() || match_.is_timed() || engine_turn()) return std::nullopt;
    return std::max(moved_at_ + longest_stall() - now, Duration{0});
}

Duration HostedGame::longest_stall() const {
    const auto& clock = match_.config().clock;
    return clock ? std::max(clock->period, limits_.patience_with_clock) : limits_.patience_without_clock;
}

Result<SessionEvent> HostedGame::claim_win(Seat seat, Duration now) {
    const auto wait = patience(now);
    const auto stalls = [&](Seat other) {
        return match_.status().may_act[other] && match_.kind().team_of(other) != match_.kind().team_of(seat);
    };
    const auto seats = match_.seats();
    const auto staller = std::ranges::find_if(seats, stalls);
    if (!wait || staller == seats.end() || match_.status().may_act[seat])
        return fail("A win can be claimed only from an opponent who stalls while no clock runs.");
    if (wait->count() > 0)
        return fail("Your opponent has {0} left before you may claim the win.", clock_face(*wait));
    return run_out_of_time(*staller, now);
}

SessionEvent HostedGame::run_out_of_time(Seat seat, Duration now) {
    ++version_;
    moved_at_ = now;
    return give_up(match_, {Ending::Kind::time, seat});
}

// No clock runs before the first move, and a game that both sides have walked away from would never end.
std::optional<Duration> HostedGame::until_flag(Duration now) const {
    if (const auto& clocks = match_.clocks(); clocks && clocks->running())
        return clocks->left(*clocks->running());
    return match_.move_count() == 0 ? patience(now) : std::nullopt;
}

std::optional<SessionEvent> HostedGame::check_flag(Duration now) {
    const auto left = until_flag(now);
    if (!left || left->count() > 0) return std::nullopt;
    const Seat late =
        *std::ranges::find_if(match_.seats(), [this](Seat seat) { return match_.status().may_act[seat]; });
    return run_out_of_time(late, now);
}

void HostedGame::set_paused(bool paused) {
    paused_ = paused;
    match_.set_paused(paused);
}

std::optional<Seat> HostedGame::engine_turn() const {
    const Status& status = match_.status();
    for (const Seat seat : match_.seats())
        if (status.may_act[seat] && (status.needs_proposal || is_computer(seat))) return seat;
    return std::nullopt;
}

Request HostedGame::engine_request(Seat seat, const Analysis& analysis) {
    opinions_[seat] = analysis;
    const bool resigns =
        match_.status().phase == Phase::play &&
        resign_policies_[seat].gives_up(match_.kind(), match_.config().players[seat], analysis);
    return {resigns ? Request::Verb::resign : Request::Verb::act, seat,
            analysis.lines.front().actions.front()};
}

std::optional<Request> HostedGame::computer_answer() const {
    if (!match_.offer()) return std::nullopt;
    std::optional<Seat> answerer;
    for (const Seat seat : match_.seats()) {
        if (!check_request(match_, seat, Request::Verb::accept)) continue;
        if (!is_computer(seat)) return std::nullopt;
        answerer = seat;
    }
    const bool agrees =
        match_.offer()->kind != Offer::Kind::draw || takes_draw(opinions_[*answerer], match_.move_count());
    return Request{agrees ? Request::Verb::accept : Request::Verb::decline, *answerer};
}

void HostedGame::save(Store& store, const SessionEvent& event, Duration now) {
    if (event.kind == SessionEvent::Kind::played) {
        const Ply& ply =
            latest_is_note(event.seat) ? match_.view(event.seat).log().back() : match_.log().back();
        store.add_entry(number(), stored_entries_++, ply.entry());
    }
    // An undo keeps the notes that were made since, and may reword them.
    if (event.kind == SessionEvent::Kind::taken_back) {
        store.remove_entries(number());
        stored_entries_ = 0;
        for (const LogEntry* entry : match_.entries()) store.add_entry(number(), stored_entries_++, *entry);
    }
    store.put_game({summary(), state(now), match_.config().setup.deal, match_.config().seed, now, moved_at_});
}

std::string HostedGame::whole_story(std::optional<Seat> seat) const {
    if (match_.over()) {
        StoredGame whole{.summary = summary(), .deal = match_.config().setup.deal};
        for (const LogEntry* entry : match_.entries()) whole.entries.push_back(*entry);
        return finished_story(whole, seat);
    }
    std::string lines = line_of("game", summary(), Number{0});
    if (seat)
        for (const Ply& ply : match_.view(*seat).log()) lines += line_of("entry", ply.entry());
    else
        for (std::size_t index = 0; index < match_.event_count(); ++index)
            lines += line_of("entry", match_.public_entry(index));
    return lines;
}

std::string HostedGame::latest_entry(std::optional<Seat> seat) const {
    return line_of("entry", seat ? match_.view(*seat).log().back().entry()
                                 : match_.public_entry(match_.event_count() - 1));
}

std::string finished_story(const StoredGame& game, std::optional<Seat> seat) {
    std::string lines = line_of("game", game.summary, game.deal);
    for (const LogEntry& entry : game.entries)
        if (!entry.is_note || entry.seat == seat) lines += line_of("entry", entry);
    return lines;
}

}  // namespace qiguan::club
