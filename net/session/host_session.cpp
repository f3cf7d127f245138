#include "net/session/host_session.h"

#include <string>
#include <utility>
#include <vector>

#include "net/session/audit.h"

namespace qiguan::net {

HostSession::HostSession(EventLoop& loop, SavedGame game, SaveFile save_file, SavedLink saved,
                         const Timeouts& timeouts, std::unique_ptr<ServerHandshake> handshake,
                         std::unique_ptr<Connection> guest)
    : RemoteSession(loop, std::move(game), std::move(save_file), std::move(saved), timeouts),
      handshake_(std::move(handshake)) {
    if (!guest) {
        start_listening();
        return;
    }
    (void)save();
    accept_rejoins();
    guest->send({"welcome", link_state().token});
    seat_guest(std::move(guest));
}

// The disk may be full, the adapter off, or the port not free yet.
void HostSession::start_listening() {
    const auto saved = save_file().is_behind() ? save() : Result<void>();
    auto handshake =
        saved ? ServerHandshake::open(loop(), link_state().address, timeouts()) : saved.failure();
    if (!handshake) {
        next_try_ = loop().after(timeouts().retry, [this] { start_listening(); });
        return report(handshake.error());
    }
    handshake_ = *std::move(handshake);
    accept_rejoins();
    handshake_->listener().expect_calls(true);
    report(partner_awaited());
}

void HostSession::accept_rejoins() {
    handshake_->reserve(
        link_state().token, [this](std::unique_ptr<Connection> guest) { seat_guest(std::move(guest)); },
        [this](const Message& trouble) { report(trouble.empty() ? partner_awaited() : trouble); });
}

void HostSession::seat_guest(std::unique_ptr<Connection> guest) {
    // The guest may notice a dead link before the host does.
    if (is_linked()) hang_up(Goodbye::replaced, LinkStatus::State::waiting, msg("The link was lost."));
    handshake_->listener().expect_calls(false);
    attach(std::move(guest));
    send_game();
}

void HostSession::send_game() {
    referee_.reset();
    guest_secrets_.clear();
    const GameLine game{link_state().game_number,
                        link_state().secrets.front().commitment(),
                        link_state().partner_share,
                        match().kind().id,
                        partner(),
                        match().config().players[seat()].name,
                        match().config()};
    connection().send(game.fields());
}

void HostSession::link_lost(bool for_good) {
    // Nobody pays for the seconds that it took to notice.
    if (const auto& clocks = match().clocks(); clocks && clocks->running())
        match().set_time_left(*clocks->running(), time_when_heard_[*clocks->running()]);
    referee_.reset();
    if (for_good) {
        next_try_.reset();
        handshake_.reset();
    } else if (save_file().is_behind()) {
        handshake_.reset();
        next_try_ = loop().after(timeouts().retry, [this] { start_listening(); });
    } else {
        handshake_->listener().expect_calls(true);
    }
}

// Any line will do to call a flag, so a guest gains nothing by leaving an update unanswered.
void HostSession::heard_partner() {
    if (is_linked() && referee_) call_flag();
    note_clocks();
}

void HostSession::note_clocks() {
    if (const auto& clocks = match().clocks())
        time_when_heard_ = {clocks->left(Seat::first), clocks->left(Seat::second)};
}

Result<void> HostSession::hear(FieldReader& line) {
    if (line.verb() == "secret" && !referee_) return read_secret(line, guest_secrets_);
    if (line.verb() == "ready" && !referee_ && line.complete()) return hear_ready();
    if (line.verb() == "ask") {
        const auto request = RequestLine::read(line);
        return request ? hear_request(*request) : request.failure();
    }
    const std::uint64_t revision = line.number();
    if (line.verb() != "seen" || !line.complete()) return line.malformed();
    hear_seen(revision);
    return {};
}

Result<void> HostSession::hear_ready() {
    if (!shows_enough(match(), link_state(), guest_secrets_)) {
        reject_old_save();
        return {};
    }
    if (link_state().partner_share.empty()) link_state().partner_share = guest_secrets_.front().commitment();
    auto referee = Referee::rebuild(match(), link_state(), guest_secrets_);
    if (!referee) return referee.failure();
    referee_ = *std::move(referee);
    entries_sent_ = 0;
    match().set_paused(false);
    note_clocks();
    if (!save_or_suspend()) return {};
    send_update();
    if (const auto request = std::exchange(held_, std::nullopt))
        if (const auto done = submit(*request); !done)
            notify({SessionEvent::Kind::refused, seat(), done.error()});
    return {};
}

Result<void> HostSession::hear_request(const RequestLine& request) {
    const Seat guest = partner();
    // A guest that saw the game as it is has no excuse for a move that the rules forbid.
    if (request.verb == Request::Verb::act && request.revision == link_state().revision && referee_) {
        auto legal = validate_request(guest, request);
        if (legal) legal = referee_->check(guest, request);
        if (!legal) return illegal_move(legal.error());
    }
    const auto event = rule(guest, request);
    if (!event) {
        connection().send(with_message({"refused"}, event.error()));
        return {};
    }
    ++link_state().granted;
    publish(*event);
    return {};
}

void HostSession::hear_seen(std::uint64_t revision) {
    if (revision != link_state().revision || !link_state().awaited) return;
    link_state().awaited = false;
    if (match().over()) (void)save();
}

Result<void> HostSession::submit(const RequestLine& request) {
    if (!referee_) {
        held_ = request;
        return {};
    }
    if (const auto& clocks = match().clocks(); clocks && clocks->running() == seat()) call_flag();
    const auto event = rule(seat(), request);
    if (!event) return event.failure();
    publish(*event);
    return {};
}

Result<SessionEvent> HostSession::rule(Seat asker, const RequestLine& request) {
    const Failure crossed = fail("The game changed while that was on its way. Look again.");
    if (!referee_) return crossed;
    if (const auto polite = validate_request(asker, request); !polite) return polite.failure();
    // In set-up and counting both seats act at once, and the rules know what may cross.
    const bool is_move = request.verb == Request::Verb::act && match().status().phase == Phase::play;
    const bool is_about_the_log = request.topic == Offer::Kind::undo || request.topic == Offer::Kind::rematch;
    if (request.revision != link_state().revision && (is_move || is_about_the_log)) return crossed;

    if (request.verb == Request::Verb::act)
        return referee_->check(asker, request) ? play(asker, request) : crossed;
    auto event = apply_request(match(), asker, request.verb);
    if (const auto done = event ? carry_out(*event) : event.failure(); !done) return done.failure();
    return event;
}

Result<SessionEvent> HostSession::play(Seat asker, const RequestLine& request) {
    const Secret secret{request.action, request.salt};
    const std::string commitment = request.salt.empty() ? "" : secret.commitment();
    const auto entry =
        referee_->play({asker, false, request.action, "", match().time_after_move(asker)}, commitment);
    if (!entry) return entry.failure();
    if (const auto added = match().replay(*entry); !added) return added.failure();
    if (!commitment.empty()) {
        link_state().commitments[referee_->guest_log().size() - 1] = commitment;
        (asker == seat() ? link_state().secrets : guest_secrets_).push_back(secret);
    }
    revise();
    return SessionEvent{SessionEvent::Kind::played, asker};
}

// The link's part of what apply_request has decided.
Result<void> HostSession::carry_out(const SessionEvent& event) {
    using enum SessionEvent::Kind;
    if (event.kind == hints_on) link_state().hints = true;
    if (event.kind == restarted)
        if (auto started = start_next_game(link_state().game_number + 1); !started) return started;
    if (event.kind == taken_back) {
        trim_commitments();
        auto referee = Referee::rebuild(match(), link_state(), guest_secrets_);
        if (!referee) return referee.failure();
        referee_ = *std::move(referee);
        entries_sent_ = referee_->guest_log().size();
    }
    if (event.changes_game()) revise();
    return {};
}

// The guest's flag is called only when it is next heard from, for its move may be stuck in a dead link.
void HostSession::flag_fell(Seat late) {
    if (late == seat())
        call_flag();
    else
        send_update();
}

void HostSession::call_flag() {
    const auto& clocks = match().clocks();
    if (!clocks || !clocks->running() || clocks->left(*clocks->running()) > Milliseconds::zero()) return;
    const Seat late = *clocks->running();
    match().end({Ending::Kind::time, late});
    revise();
    publish({SessionEvent::Kind::ended, late});
}

void HostSession::revise() {
    ++link_state().revision;
    link_state().awaited = true;
    run_audit(game(), link_state(), guest_secrets_);
    note_clocks();
    connection().made_progress();
}

// The guest is sent nothing that is not on disk here, or the two saves could never resume together. The link
// stays down until a write succeeds, and the guest then catches up as after any lost connection.
bool HostSession::save_or_suspend() {
    const auto saved = save();
    if (!saved) hang_up(Goodbye::left, LinkStatus::State::waiting, saved.error());
    return static_cast<bool>(saved);
}

void HostSession::publish(const SessionEvent& event) {
    if (!save_or_suspend()) return notify(event);
    if (event.kind == SessionEvent::Kind::restarted)
        send_game();
    else
        send_update(event.kind == SessionEvent::Kind::declined ? std::optional(event.seat) : std::nullopt);
    notify(event);
}

void HostSession::send_update(std::optional<Seat> declined) {
    std::vector<Fields> lines;
    const std::vector<EntryLine>& log = referee_->guest_log();
    for (; entries_sent_ < log.size(); ++entries_sent_) lines.push_back(log[entries_sent_].fields());
    if (match().over() && has_secrets(match(), link_state()))
        for (const Secret& secret : link_state().secrets) lines.push_back(secret_fields(secret));

    StateLine state{link_state().revision, link_state().granted, log.size(),      link_state().hints,
                    std::nullopt,          match().ending(),     match().offer(), declined};
    if (const auto& clocks = match().clocks())
        state.time_left = PerSeat<Milliseconds>{clocks->left(Seat::first), clocks->left(Seat::second)};
    lines.push_back(state.fields());
    connection().send_all(lines);
}

}  // namespace qiguan::net
