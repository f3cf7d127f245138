#include "net/session/guest_session.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/limits.h"
#include "net/session/audit.h"
#include "net/session/referee.h"

namespace qiguan::net {
namespace {

Failure not_agreed() {
    return fail("The host changed the game in a way that the guest did not agree to.");
}

bool has_config(const GameLine& game, const MatchConfig& config, Seat seat) {
    return game.guest_seat == seat && game.config.setup.options == config.setup.options &&
           game.config.setup.position == config.setup.position && game.config.clock == config.clock &&
           game.config.half_points == config.half_points;
}

}  // namespace

GuestSession::GuestSession(EventLoop& loop, SavedGame game, SaveFile save_file, SavedLink saved,
                           const Timeouts& timeouts, std::unique_ptr<Connection> host)
    : RemoteSession(loop, std::move(game), std::move(save_file), std::move(saved), timeouts) {
    if (!host) {
        call_host();
        return;
    }
    (void)save();
    attach(std::move(host));
    send_secrets();
}

void GuestSession::call_host() {
    const auto answered = [this](std::unique_ptr<Connection> host, const std::string& /*token*/) {
        call_.reset();
        attach(std::move(host));
    };
    const auto failed = [this](const Hangup& hangup) {
        if (hangup.goodbye == Goodbye::fault) return lose_link(LinkStatus::State::broken, hangup.why);
        link_lost(false);
        report(hangup.why);
    };
    call_ = std::make_unique<ClientHandshake>(loop(), link_state().address,
                                              Credentials{.token = link_state().token}, timeouts(),
                                              ClientHandshake::Handlers{answered, failed});
}

void GuestSession::link_lost(bool for_good) {
    stage_ = Stage::awaiting_game;
    update_ = {};
    if (pending_) pending_->on_this_connection = false;
    call_.reset();
    next_try_ = for_good ? nullptr : loop().after(timeouts().retry, [this] { call_host(); });
}

Result<void> GuestSession::submit(const RequestLine& request) {
    // If this program is killed now, its save must still fit whatever the host makes of the request.
    if (!request.salt.empty()) link_state().secrets.push_back({request.action, request.salt});
    link_state().awaited |= match().over();
    if (!request.salt.empty() || match().over())
        if (auto saved = save(); !saved && !request.salt.empty()) {
            link_state().secrets.pop_back();
            return saved;
        }
    pending_ = Pending{request};
    send_pending();
    return {};
}

void GuestSession::send_pending() {
    if (!pending_ || pending_->on_this_connection || stage_ != Stage::following) return;
    pending_->granted_before = link_state().granted;
    pending_->on_this_connection = true;
    connection().send(pending_->request.fields());
}

void GuestSession::send_secrets() {
    std::vector<Fields> lines;
    for (const Secret& secret : link_state().secrets) lines.push_back(secret_fields(secret));
    lines.push_back({"ready"});
    connection().send_all(lines);
    stage_ = Stage::awaiting_log;
}

Result<void> GuestSession::hear(FieldReader& line) {
    if (line.verb() == "game") {
        const auto game = GameLine::read(line);
        return game ? hear_game(*game) : game.failure();
    }
    if (stage_ == Stage::awaiting_game) return line.malformed();
    if (line.verb() == "secret") return read_secret(line, update_.secrets);
    if (line.verb() == "refused") return hear_refusal(line);
    if (line.verb() == "entry") {
        auto told = EntryLine::read(line);
        return told ? hear_entry(*std::move(told)) : told.failure();
    }
    if (line.verb() != "state") return line.malformed();
    const auto state = StateLine::read(line);
    return state ? hear_state(*state) : state.failure();
}

Result<void> GuestSession::hear_game(const GameLine& game) {
    if (game.number < link_state().game_number) {
        reject_old_save();
        return {};
    }
    if (game.number > link_state().game_number) return start_rematch(game);
    if (game.kind != match().kind().id || game.host_commitment != link_state().partner_share ||
        !has_config(game, match().config(), seat()))
        return not_agreed();
    send_secrets();
    return {};
}

Result<void> GuestSession::start_rematch(const GameLine& game) {
    // If the host knows a share of ours for that game, there is a newer save that holds it.
    if (just_started_ && (!game.guest_commitment.empty() || !match().over())) {
        hang_up(Goodbye::left, LinkStatus::State::broken, goodbye_text(Goodbye::outdated));
        return {};
    }
    if (!match().over() || !agreed_to(Offer::Kind::rematch) ||
        !has_config(game, match().rematch_config(), partner()))
        return not_agreed();
    if (const auto started = start_next_game(game.number); !started) return started.failure();
    link_state().partner_share = game.host_commitment;
    (void)save();
    send_secrets();
    notify({SessionEvent::Kind::restarted, seat()});
    return {};
}

Result<void> GuestSession::hear_entry(EntryLine told) {
    update_.bytes +=
        sizeof told + told.entry.action.size() + told.entry.event.size() + told.commitment.size();
    if (update_.bytes > limits::file_bytes) return flood_failure();
    update_.entries.push_back(std::move(told));
    // The whole log comes at once; after that, one entry at a time.
    if (stage_ == Stage::awaiting_log) connection().made_progress();
    return {};
}

Result<void> GuestSession::hear_refusal(FieldReader& line) {
    const Message why = line.message();
    if (!line.complete() || !pending_ || !pending_->on_this_connection) return line.malformed();
    pending_.reset();
    notify({SessionEvent::Kind::refused, seat(), why});
    return {};
}

Result<void> GuestSession::hear_state(const StateLine& state) {
    const Update update = std::exchange(update_, {});
    if (state.revision < link_state().revision) {
        reject_old_save();
        return {};
    }
    if (const auto agreed = check_consent(state); !agreed) return agreed.failure();
    std::vector<SessionEvent> events;
    // Once its secrets are open a game is closed, and this end's log is no longer one seat's.
    if (link_state().audit == Audit::none)
        if (const auto followed = follow_log(state, update, events); !followed) return followed.failure();
    if (!events.empty()) connection().made_progress();
    follow_state(state, events);
    const Audit before = link_state().audit;
    run_audit(game(), link_state(), update.secrets);
    if (before == Audit::unverified && link_state().audit != before)
        events.push_back({SessionEvent::Kind::remark, partner(), verdict().front()});

    if (pending_ && pending_->granted_before && state.granted > *pending_->granted_before) pending_.reset();
    link_state().awaited = pending_ || (state.offer && state.offer->from == seat());
    just_started_ = false;
    stage_ = Stage::following;
    (void)save();
    connection().send({"seen", std::to_string(state.revision)});
    send_pending();
    for (const SessionEvent& item : events) notify(item);
    return {};
}

bool GuestSession::agreed_to(Offer::Kind kind) const {
    return just_started_ || match().offer() == Offer{kind, seat()} ||
           (pending_ && pending_->request.topic == kind && !asked_to(Request::Verb::decline));
}

Result<void> GuestSession::check_consent(const StateLine& state) const {
    const auto newly_ends = [&](Ending::Kind kind) {
        return state.ending && state.ending != match().ending() && state.ending->kind == kind;
    };
    const bool is_forged = (state.hints && !link_state().hints && !agreed_to(Offer::Kind::hints)) ||
                           (state.offer && state.offer->from == seat() && !agreed_to(state.offer->kind)) ||
                           (newly_ends(Ending::Kind::agreement) && !agreed_to(Offer::Kind::draw)) ||
                           (newly_ends(Ending::Kind::time) && !match().clocks()) ||
                           (newly_ends(Ending::Kind::resignation) && state.ending->seat == seat() &&
                            !just_started_ && !asked_to(Request::Verb::resign));
    if (is_forged) return not_agreed();
    return {};
}

Result<void> GuestSession::follow_log(const StateLine& state, const Update& update,
                                      std::vector<SessionEvent>& events) {
    const auto log = shared_log(match());
    if (update.entries.size() > state.length || state.length - update.entries.size() > log.size())
        return not_agreed();
    std::size_t kept = state.length - update.entries.size();
    auto told = update.entries.begin();
    for (; told != update.entries.end() && kept < log.size() && told->entry == *log[kept]; ++told) ++kept;

    if (kept < log.size() || (match().ending() && match().ending() != state.ending)) {
        const Seat asker = match().offer() ? match().offer()->from : seat();
        if (const auto rewound = rewind(kept); !rewound) return rewound.failure();
        events.push_back({SessionEvent::Kind::taken_back, asker});
    }
    bool own_entry_seen = false;
    for (; told != update.entries.end(); ++told, ++kept) {
        const LogEntry& entry = told->entry;
        if (entry.seat == seat() && !just_started_ &&
            (std::exchange(own_entry_seen, true) || !pending_ || pending_->request.action != entry.action))
            return not_agreed();
        if (const auto legal = check_entry(*told); !legal) return illegal_move(legal.error());
        if (const auto added = match().replay(entry); !added) return illegal_move(added.error());
        if (!told->commitment.empty()) link_state().commitments[kept] = told->commitment;
        if (events.empty() || events.back().kind != SessionEvent::Kind::played)
            events.push_back({SessionEvent::Kind::played});
        events.back().seat = entry.seat;
    }
    if (state.ending && !match().ending()) {
        if (match().over()) return not_agreed();
        match().end(*state.ending);
        events.push_back({SessionEvent::Kind::ended, state.ending->seat});
    }
    return {};
}

// An undo goes back no further than one player's last move.
Result<void> GuestSession::rewind(std::size_t kept) {
    const std::size_t furthest = std::min(match().undo_point(Seat::first).value_or(match().event_count()),
                                          match().undo_point(Seat::second).value_or(match().event_count()));
    if (kept < furthest || !agreed_to(Offer::Kind::undo)) return not_agreed();
    match().take_back(kept);
    trim_commitments();
    return {};
}

// Game::apply alone would also take what only records may hold.
Result<void> GuestSession::check_entry(const EntryLine& told) const {
    const LogEntry& entry = told.entry;
    const Failure misspelt = fail("It is not written as the protocol asks.");
    // The moves that a game starts from may run past a repetition, as a record's do.
    if (!match().status().may_act[entry.seat] && !just_started_) return fail("It was not that side's turn.");
    if (!told.commitment.empty()) {
        const Secret* own = find_opening(link_state().secrets, told.commitment);
        const bool fits = entry.seat == seat() ? own && own->text == entry.action : entry.action.empty();
        return fits && match().status().phase == Phase::setup ? Result<void>{} : misspelt;
    }
    const auto action = view().game().parse(entry.seat, entry.action);
    if (!action) return action.failure();
    if (action->text != entry.action || action->kind != Action::Kind::open) return misspelt;
    // Where nothing is hidden, this copy knows what comes of a move as well as the referee does.
    if (match().status().secrecy != Secrecy::none) return {};
    const auto event = view().game().judge(entry.seat, entry.action);
    return event && event->heard[seat()] == entry.event ? Result<void>{} : misspelt;
}

void GuestSession::follow_state(const StateLine& state, std::vector<SessionEvent>& events) {
    if (state.declined) events.push_back({SessionEvent::Kind::declined, *state.declined});
    if (state.hints && !link_state().hints) events.push_back({SessionEvent::Kind::hints_on, partner()});
    if (state.offer && state.offer != match().offer())
        events.push_back({SessionEvent::Kind::offered, state.offer->from});
    match().set_offer(state.offer);
    match().set_paused(false);
    if (state.time_left)
        for (const Seat each : link_seats) match().set_time_left(each, (*state.time_left)[each]);
    link_state().revision = state.revision;
    link_state().granted = state.granted;
    link_state().hints = state.hints;
}

}  // namespace qiguan::net
