#include "net/guest_table.h"

#include <algorithm>

#include "core/limits.h"
#include "net/audit.h"
#include "net/referee.h"

namespace qiguan::net {
namespace {

Failure not_agreed() {
    return fail("The host changed the game in a way that the guest did not agree to.");
}

bool has_terms(const GameLine& game, const Terms& terms, Seat seat) {
    return game.guest_seat == seat && game.terms.setup.options == terms.setup.options &&
           game.terms.setup.position == terms.setup.position && game.terms.clock == terms.clock &&
           game.terms.half_points == terms.half_points;
}

}  // namespace

GuestTable::GuestTable(EventLoop& loop, Match match, SaveFile save_file, SavedLink saved,
                       const Timings& timings, std::unique_ptr<Connection> host)
    : LinkTable(loop, std::move(match), std::move(save_file), std::move(saved), timings) {
    if (!host) {
        call_host();
        return;
    }
    save();
    attach(std::move(host));
    send_secrets();
}

void GuestTable::call_host() {
    const auto answered = [this](std::unique_ptr<Connection> host, const std::string& /*token*/) {
        call_.reset();
        attach(std::move(host));
    };
    const auto failed = [this](const Hangup& hangup) {
        if (hangup.goodbye == Goodbye::fault) return lose_link(LinkStatus::State::broken, hangup.why);
        link_lost(false);
        report(hangup.why);
    };
    call_ = std::make_unique<Call>(loop(), ledger().address, Credentials{.token = ledger().token}, timings(),
                                   Call::Handlers{answered, failed});
}

void GuestTable::link_lost(bool for_good) {
    stage_ = Stage::awaiting_game;
    update_ = {};
    if (pending_) pending_->on_this_connection = false;
    call_.reset();
    next_try_ = for_good ? nullptr : loop().after(timings().retry, [this] { call_host(); });
}

Result<void> GuestTable::submit(const Ask& ask) {
    // If this program is killed now, its save must still fit whatever the host makes of the request.
    if (!ask.salt.empty()) ledger().secrets.push_back({ask.action, ask.salt});
    ledger().awaited |= match().over();
    if (!ask.salt.empty() || match().over()) save();
    pending_ = Pending{ask};
    send_pending();
    return {};
}

void GuestTable::send_pending() {
    if (!pending_ || pending_->on_this_connection || stage_ != Stage::following) return;
    pending_->granted_before = ledger().granted;
    pending_->on_this_connection = true;
    connection().send(pending_->ask.fields());
}

void GuestTable::send_secrets() {
    std::vector<Fields> lines;
    for (const Secret& secret : ledger().secrets) lines.push_back(secret_fields(secret));
    lines.push_back({"ready"});
    connection().send_all(lines);
    stage_ = Stage::awaiting_log;
}

Result<void> GuestTable::hear(Line& line) {
    if (line.verb() == "game") {
        const auto game = GameLine::read(line);
        return game ? hear_game(*game) : game.failure();
    }
    if (stage_ == Stage::awaiting_game) return line.senseless();
    if (line.verb() == "secret") return read_secret(line, update_.secrets);
    if (line.verb() == "refused") return hear_refusal(line);
    if (line.verb() == "entry") {
        auto told = EntryLine::read(line);
        return told ? hear_entry(*std::move(told)) : told.failure();
    }
    if (line.verb() != "state") return line.senseless();
    const auto state = StateLine::read(line);
    return state ? hear_state(*state) : state.failure();
}

Result<void> GuestTable::hear_game(const GameLine& game) {
    if (game.number < ledger().game_number) {
        reject_old_save();
        return {};
    }
    if (game.number > ledger().game_number) return start_rematch(game);
    if (game.kind != match().kind().id || game.host_seal != ledger().partner_share ||
        !has_terms(game, match().terms(), seat()))
        return not_agreed();
    send_secrets();
    return {};
}

Result<void> GuestTable::start_rematch(const GameLine& game) {
    // If the host knows a share of ours for that game, there is a newer save that holds it.
    if (just_started_ && (!game.guest_seal.empty() || !match().over())) {
        hang_up(Goodbye::left, LinkStatus::State::broken, goodbye_text(Goodbye::outdated));
        return {};
    }
    if (!match().over() || !agreed_to(Offer::Kind::rematch) ||
        !has_terms(game, match().rematch_terms(), other(seat())))
        return not_agreed();
    if (const auto started = start_next_game(game.number); !started) return started.failure();
    ledger().partner_share = game.host_seal;
    save();
    send_secrets();
    tell({News::Kind::restarted, seat()});
    return {};
}

Result<void> GuestTable::hear_entry(EntryLine told) {
    update_.bytes += sizeof told + told.entry.action.size() + told.entry.event.size() + told.seal.size();
    if (update_.bytes > limits::file_bytes) return flood_failure();
    update_.entries.push_back(std::move(told));
    // The whole log comes at once; after that, one entry at a time.
    if (stage_ == Stage::awaiting_log) connection().made_progress();
    return {};
}

Result<void> GuestTable::hear_refusal(Line& line) {
    const Message why = line.message();
    if (!line.complete() || !pending_ || !pending_->on_this_connection) return line.senseless();
    pending_.reset();
    tell({News::Kind::refused, seat(), why});
    return {};
}

Result<void> GuestTable::hear_state(const StateLine& state) {
    const Update update = std::exchange(update_, {});
    if (state.revision < ledger().revision) {
        reject_old_save();
        return {};
    }
    if (const auto agreed = check_consent(state); !agreed) return agreed.failure();
    std::vector<News> news;
    // Once its secrets are open a game is closed, and this end's log is no longer one seat's.
    if (ledger().audit == Audit::none)
        if (const auto followed = follow_log(state, update, news); !followed) return followed.failure();
    if (!news.empty()) connection().made_progress();
    follow_state(state, news);
    const Audit before = ledger().audit;
    run_audit(change_match(), ledger(), update.secrets);
    if (before == Audit::unverified && ledger().audit != before)
        news.push_back({News::Kind::remark, other(seat()), verdict().front()});

    if (pending_ && pending_->granted_before && state.granted > *pending_->granted_before) pending_.reset();
    ledger().awaited = pending_ || (state.offer && state.offer->from == seat());
    just_started_ = false;
    stage_ = Stage::following;
    save();
    connection().send({"seen", std::to_string(state.revision)});
    send_pending();
    for (const News& item : news) tell(item);
    return {};
}

bool GuestTable::agreed_to(Offer::Kind kind) const {
    return just_started_ || match().offer() == Offer{kind, seat()} ||
           (pending_ && pending_->ask.topic == kind && !asked_to(Request::Verb::decline));
}

Result<void> GuestTable::check_consent(const StateLine& state) const {
    const auto newly_ends = [&](Ending::Kind kind) {
        return state.ending && state.ending != match().ending() && state.ending->kind == kind;
    };
    const bool is_forged = (state.hints && !ledger().hints && !agreed_to(Offer::Kind::hints)) ||
                           (state.offer && state.offer->from == seat() && !agreed_to(state.offer->kind)) ||
                           (newly_ends(Ending::Kind::agreement) && !agreed_to(Offer::Kind::draw)) ||
                           (newly_ends(Ending::Kind::time) && !match().clocks()) ||
                           (newly_ends(Ending::Kind::resignation) && state.ending->seat == seat() &&
                            !just_started_ && !asked_to(Request::Verb::resign));
    if (is_forged) return not_agreed();
    return {};
}

Result<void> GuestTable::follow_log(const StateLine& state, const Update& update, std::vector<News>& news) {
    const auto log = shared_log(match());
    if (update.entries.size() > state.length || state.length - update.entries.size() > log.size())
        return not_agreed();
    std::size_t kept = state.length - update.entries.size();
    auto told = update.entries.begin();
    for (; told != update.entries.end() && kept < log.size() && told->entry == *log[kept]; ++told) ++kept;

    if (kept < log.size() || (match().ending() && match().ending() != state.ending)) {
        const Seat asker = match().offer() ? match().offer()->from : seat();
        if (const auto rewound = rewind(kept); !rewound) return rewound.failure();
        news.push_back({News::Kind::taken_back, asker});
    }
    bool own_entry_seen = false;
    for (; told != update.entries.end(); ++told, ++kept) {
        const Entry& entry = told->entry;
        if (entry.seat == seat() && !just_started_ &&
            (std::exchange(own_entry_seen, true) || !pending_ || pending_->ask.action != entry.action))
            return not_agreed();
        if (const auto legal = check_entry(*told); !legal) return illegal_move(legal.error());
        if (const auto added = change_match().replay(entry); !added) return illegal_move(added.error());
        if (!told->seal.empty()) ledger().seals[kept] = told->seal;
        if (news.empty() || news.back().kind != News::Kind::played) news.push_back({News::Kind::played});
        news.back().seat = entry.seat;
    }
    if (state.ending && !match().ending()) {
        if (match().over()) return not_agreed();
        change_match().end(*state.ending);
        news.push_back({News::Kind::ended, state.ending->seat});
    }
    return {};
}

// An undo goes back no further than one player's last move.
Result<void> GuestTable::rewind(std::size_t kept) {
    const std::vector<Ply>& log = match().log();
    std::size_t length = 0;
    for (std::size_t shared = 0; length < log.size() && (shared < kept || log[length].entry.is_note);
         ++length)
        shared += log[length].entry.is_note ? 0 : 1;
    const std::size_t furthest = std::min(match().undo_point(Seat::first).value_or(log.size()),
                                          match().undo_point(Seat::second).value_or(log.size()));
    if (length < furthest || !agreed_to(Offer::Kind::undo)) return not_agreed();
    take_back(length);
    return {};
}

// Game::apply alone would also take what only records may hold.
Result<void> GuestTable::check_entry(const EntryLine& told) const {
    const Entry& entry = told.entry;
    const Failure misspelt = fail("It is not written as the protocol asks.");
    // The moves that a game starts from may run past a repetition, as a record's do.
    if (!match().status().may_act[entry.seat] && !just_started_) return fail("It was not that side's turn.");
    if (!told.seal.empty()) {
        const Secret* own = unseal(ledger().secrets, told.seal);
        const bool fits = entry.seat == seat() ? own && own->text == entry.action : entry.action.empty();
        return fits && match().status().phase == Phase::setup ? Result<void>{} : misspelt;
    }
    const auto action = match().view(seat()).parse(entry.seat, entry.action);
    if (!action) return action.failure();
    if (action->text != entry.action || action->kind != Action::Kind::open) return misspelt;
    // Where nothing is hidden, this copy knows what comes of a move as well as the referee does.
    if (match().status().secrecy != Secrecy::none) return {};
    const auto event = match().view(seat()).judge(entry.seat, entry.action);
    return event && event->heard[seat()] == entry.event ? Result<void>{} : misspelt;
}

void GuestTable::follow_state(const StateLine& state, std::vector<News>& news) {
    if (state.declined) news.push_back({News::Kind::declined, *state.declined});
    if (state.hints && !ledger().hints) news.push_back({News::Kind::remark, other(seat()), hints_agreed()});
    if (state.offer && state.offer != match().offer())
        news.push_back({News::Kind::offered, state.offer->from});
    change_match().set_offer(state.offer);
    change_match().set_paused(false);
    if (state.time_left)
        for (const Seat each : both_seats) change_match().set_time_left(each, (*state.time_left)[each]);
    ledger().revision = state.revision;
    ledger().granted = state.granted;
    ledger().hints = state.hints;
}

}  // namespace qiguan::net
