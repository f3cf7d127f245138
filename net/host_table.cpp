#include "net/host_table.h"

#include "net/audit.h"

namespace qiguan::net {

HostTable::HostTable(EventLoop& loop, Match match, SaveFile save_file, SavedLink saved,
                     const Timings& timings, std::unique_ptr<Doorkeeper> doorkeeper,
                     std::unique_ptr<Connection> guest)
    : LinkTable(loop, std::move(match), std::move(save_file), std::move(saved), timings),
      doorkeeper_(std::move(doorkeeper)) {
    if (!guest) {
        open_door();
        return;
    }
    save();
    keep_door();
    guest->send({"welcome", ledger().token});
    seat_guest(std::move(guest));
}

// The adapter may be off, or the port not free yet.
void HostTable::open_door() {
    auto doorkeeper = Doorkeeper::open(loop(), ledger().address, timings());
    if (!doorkeeper) {
        next_try_ = loop().after(timings().retry, [this] { open_door(); });
        return report(doorkeeper.error());
    }
    doorkeeper_ = *std::move(doorkeeper);
    keep_door();
    doorkeeper_->listener().expect_calls(true);
    report(partner_awaited());
}

void HostTable::keep_door() {
    doorkeeper_->reserve(
        ledger().token, [this](std::unique_ptr<Connection> guest) { seat_guest(std::move(guest)); },
        [this](const Message& trouble) { report(trouble.empty() ? partner_awaited() : trouble); });
}

void HostTable::seat_guest(std::unique_ptr<Connection> guest) {
    // The guest may notice a dead link before the host does.
    if (is_linked()) hang_up(Goodbye::replaced, LinkStatus::State::waiting, msg("The link was lost."));
    doorkeeper_->listener().expect_calls(false);
    attach(std::move(guest));
    send_game();
}

void HostTable::send_game() {
    referee_.reset();
    guest_secrets_.clear();
    const GameLine game{
        ledger().game_number, ledger().secrets.front().seal(),      ledger().partner_share, match().kind().id,
        other(seat()),        match().terms().players[seat()].name, match().terms()};
    connection().send(game.fields());
}

void HostTable::link_lost(bool for_good) {
    // Nobody pays for the seconds that it took to notice.
    if (const auto& clocks = match().clocks(); clocks && clocks->running())
        change_match().set_time_left(*clocks->running(), time_when_heard_[*clocks->running()]);
    referee_.reset();
    if (for_good) {
        next_try_.reset();
        doorkeeper_.reset();
    } else {
        doorkeeper_->listener().expect_calls(true);
    }
}

// Any line will do to call a flag, so a guest gains nothing by leaving an update unanswered.
void HostTable::heard_partner() {
    if (is_linked() && referee_) call_flag();
    note_clocks();
}

void HostTable::note_clocks() {
    if (const auto& clocks = match().clocks())
        time_when_heard_ = {clocks->left(Seat::first), clocks->left(Seat::second)};
}

Result<void> HostTable::hear(Line& line) {
    if (line.verb() == "secret" && !referee_) return read_secret(line, guest_secrets_);
    if (line.verb() == "ready" && !referee_ && line.complete()) return hear_ready();
    if (line.verb() == "ask") {
        const auto ask = Ask::read(line);
        return ask ? hear_ask(*ask) : ask.failure();
    }
    const std::uint64_t revision = line.number();
    if (line.verb() != "seen" || !line.complete()) return line.senseless();
    hear_seen(revision);
    return {};
}

Result<void> HostTable::hear_ready() {
    if (!shows_enough(match(), ledger(), guest_secrets_)) {
        reject_old_save();
        return {};
    }
    if (ledger().partner_share.empty()) ledger().partner_share = guest_secrets_.front().seal();
    auto referee = Referee::rebuild(match(), ledger(), guest_secrets_);
    if (!referee) return referee.failure();
    referee_ = *std::move(referee);
    entries_sent_ = 0;
    change_match().set_paused(false);
    note_clocks();
    save();
    send_update();
    if (const auto ask = std::exchange(held_, std::nullopt))
        if (const auto done = submit(*ask); !done) tell({News::Kind::refused, seat(), done.error()});
    return {};
}

Result<void> HostTable::hear_ask(const Ask& ask) {
    const Seat guest = other(seat());
    // A guest that saw the game as it is has no excuse for a move that the rules forbid.
    if (ask.verb == Request::Verb::act && ask.revision == ledger().revision && referee_) {
        auto legal = check_manners(guest, ask);
        if (legal) legal = referee_->check(guest, ask);
        if (!legal) return illegal_move(legal.error());
    }
    const auto news = rule(guest, ask);
    if (!news) {
        connection().send(with_message({"refused"}, news.error()));
        return {};
    }
    ++ledger().granted;
    publish(*news);
    return {};
}

void HostTable::hear_seen(std::uint64_t revision) {
    if (revision != ledger().revision || !ledger().awaited) return;
    ledger().awaited = false;
    if (match().over()) save();
}

Result<void> HostTable::submit(const Ask& ask) {
    if (!referee_) {
        held_ = ask;
        return {};
    }
    if (const auto& clocks = match().clocks(); clocks && clocks->running() == seat()) call_flag();
    const auto news = rule(seat(), ask);
    if (!news) return news.failure();
    publish(*news);
    return {};
}

Result<News> HostTable::rule(Seat asker, const Ask& ask) {
    const Failure crossed = fail("The game changed while that was on its way. Look again.");
    if (!referee_) return crossed;
    if (const auto polite = check_manners(asker, ask); !polite) return polite.failure();
    // In set-up and counting both seats act at once, and the rules know what may cross.
    const bool is_move = ask.verb == Request::Verb::act && match().status().phase == Phase::play;
    const bool is_about_the_log = ask.topic == Offer::Kind::undo || ask.topic == Offer::Kind::rematch;
    if (ask.revision != ledger().revision && (is_move || is_about_the_log)) return crossed;

    if (ask.verb == Request::Verb::act) return referee_->check(asker, ask) ? play(asker, ask) : crossed;
    if (ask.verb == Request::Verb::resign) {
        change_match().end({Ending::Kind::resignation, asker});
        revise();
        return News{News::Kind::ended, asker};
    }
    const std::optional<Offer> offer = match().offer();
    if (!offer || offer->from == asker) {
        change_match().set_offer(Offer{*ask.topic, asker});
        return News{News::Kind::offered, asker};
    }
    // To ask for what the other has just offered is to accept it.
    change_match().set_offer(std::nullopt);
    if (ask.verb == Request::Verb::decline) return News{News::Kind::declined, asker};
    return agree(asker, *offer);
}

Result<News> HostTable::play(Seat asker, const Ask& ask) {
    const Secret secret{ask.action, ask.salt};
    const std::string seal = ask.salt.empty() ? "" : secret.seal();
    const auto entry = referee_->play({asker, false, ask.action, "", match().time_after_move(asker)}, seal);
    if (!entry) return entry.failure();
    if (const auto added = change_match().replay(*entry); !added) return added.failure();
    if (!seal.empty()) {
        ledger().seals[referee_->guest_log().size() - 1] = seal;
        (asker == seat() ? ledger().secrets : guest_secrets_).push_back(secret);
    }
    revise();
    return News{News::Kind::played, asker};
}

Result<News> HostTable::agree(Seat asker, const Offer& offer) {
    switch (offer.kind) {
        case Offer::Kind::hints:
            ledger().hints = true;
            return News{News::Kind::remark, asker, hints_agreed()};
        case Offer::Kind::rematch:
            if (const auto started = start_next_game(ledger().game_number + 1); !started)
                return started.failure();
            revise();
            return News{News::Kind::restarted, other(asker)};
        case Offer::Kind::draw:
            change_match().end({Ending::Kind::agreement, asker});
            revise();
            return News{News::Kind::ended, asker};
        case Offer::Kind::undo: break;
    }
    // A resignation or a fallen flag is taken back by itself, without the move before it.
    const std::size_t whole = match().log().size();
    take_back(match().ending() ? whole : match().undo_point(offer.from).value_or(whole));
    auto referee = Referee::rebuild(match(), ledger(), guest_secrets_);
    if (!referee) return referee.failure();
    referee_ = *std::move(referee);
    entries_sent_ = referee_->guest_log().size();
    revise();
    return News{News::Kind::taken_back, offer.from};
}

// The guest's flag is called only when it is next heard from, for its move may be stuck in a dead link.
void HostTable::flag_fell(Seat late) {
    if (late == seat())
        call_flag();
    else
        send_update();
}

void HostTable::call_flag() {
    const auto& clocks = match().clocks();
    if (!clocks || !clocks->running() || clocks->left(*clocks->running()) > Milliseconds::zero()) return;
    const Seat late = *clocks->running();
    change_match().end({Ending::Kind::time, late});
    revise();
    publish({News::Kind::ended, late});
}

void HostTable::revise() {
    ++ledger().revision;
    ledger().awaited = true;
    run_audit(change_match(), ledger(), guest_secrets_);
    note_clocks();
    connection().made_progress();
}

void HostTable::publish(const News& news) {
    save();
    if (news.kind == News::Kind::restarted)
        send_game();
    else
        send_update(news.kind == News::Kind::declined ? std::optional(news.seat) : std::nullopt);
    tell(news);
}

void HostTable::send_update(std::optional<Seat> declined) {
    std::vector<Fields> lines;
    const std::vector<EntryLine>& log = referee_->guest_log();
    for (; entries_sent_ < log.size(); ++entries_sent_) lines.push_back(log[entries_sent_].fields());
    if (match().over() && has_secrets(match(), ledger()))
        for (const Secret& secret : ledger().secrets) lines.push_back(secret_fields(secret));

    StateLine state{ledger().revision, ledger().granted, log.size(),      ledger().hints,
                    std::nullopt,      match().ending(), match().offer(), declined};
    if (const auto& clocks = match().clocks())
        state.time_left = PerSeat<Milliseconds>{clocks->left(Seat::first), clocks->left(Seat::second)};
    lines.push_back(state.fields());
    connection().send_all(lines);
}

}  // namespace qiguan::net
