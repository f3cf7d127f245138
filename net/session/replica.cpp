#include "net/session/replica.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "core/base/text.h"
#include "core/storage/save_keywords.h"
#include "net/crypto/oblivious_transfer.h"

namespace qiguan::net {
namespace {

using Need = PrivateRules::Need;

// The steps that follow an action. The other seat owes the first, and then they alternate.
constexpr std::array<std::string_view, 1> announcements_script{"announce"};
constexpr std::array<std::string_view, 3> comparison_script{"table", "outcome", "announce"};
constexpr std::array<std::string_view, 2> draw_script{"link", "link"};
constexpr std::array<std::string_view, 2> opening_script{"open", "open"};

struct RequestWord {
    std::string_view word;
    Request::Verb verb;
};
constexpr std::array<RequestWord, 7> request_table{{{"undo", Request::Verb::undo},
                                                    {"resign", Request::Verb::resign},
                                                    {"draw", Request::Verb::draw},
                                                    {"accept", Request::Verb::accept},
                                                    {"decline", Request::Verb::decline},
                                                    {"rematch", Request::Verb::rematch},
                                                    {"hints", Request::Verb::hints}}};

// A bare std::nullopt would make a failed Result.
const std::optional<SessionEvent> no_event;

Failure misspelt() {
    return fail("It is not written as the protocol asks.");
}

Failure not_as_sealed() {
    return fail("A layout or a shuffle is not the one that was sealed at the start.");
}

Replica::Applied add_entry(MatchState& match, const LogEntry& entry) {
    if (const auto added = match.replay(entry); !added) return added.failure();
    return SessionEvent{SessionEvent::Kind::played, entry.seat};
}

Replica::Applied end_match(MatchState& match, Ending ending) {
    match.end(ending);
    return SessionEvent{SessionEvent::Kind::ended, ending.seat};
}

}  // namespace

Fields request_words(Request::Verb verb) {
    return {std::string(std::ranges::find(request_table, verb, &RequestWord::verb)->word)};
}

std::string time_word(std::optional<Milliseconds> time) {
    return time ? std::to_string(time->count()) : "-";
}

std::optional<Milliseconds> read_time_word(FieldReader& words) {
    return words.take("-") ? std::nullopt : std::optional(words.time());
}

Milliseconds banked_time(const MatchState& match, Seat seat) {
    for (const Ply& ply : std::views::reverse(match.log()))
        if (ply.entry().seat == seat && ply.entry().time_left) return *ply.entry().time_left;
    return match.config().clock->starting_time();
}

std::string seed_commitment(std::string_view seed) {
    return hash_of({"seed", seed});
}

Replica::Replica(const SeatView& start, Identity identity)
    : identity_(std::move(identity)), has_secrets_(start.status().secrecy != Secrecy::none) {
    if (const PrivateRules* rules = start.game().private_rules()) bag_ = rules->bag();
}

std::optional<Seat> Replica::due() const {
    if (exchange_) return exchange_->due;
    for (const Seat seat : {identity_.host, partner_of(identity_.host)})
        if (!has_started(seat)) return seat;
    for (const Seat seat : {identity_.host, partner_of(identity_.host)})
        if (is_closing_ && !revealed_[seat]) return seat;
    return std::nullopt;
}

Result<void> Replica::check(const MatchState& match, Seat seat, Request::Verb verb) const {
    if (verb == Request::Verb::redo) return fail("There is no redo over a link. Play the move again.");
    if (verb == Request::Verb::undo && match.over() && has_secrets_)
        return fail("The pieces have been shown, so nothing can be taken back.");
    return check_request(match, seat, verb);
}

Replica::Applied Replica::apply(MatchState& match, const Step& step) {
    if (const auto room = transcript_.check_room(step); !room) return room.failure();
    FieldReader words(step.words);
    Applied applied = step.is_given() ? apply_given(match, step.seat, words)
                      : due()         ? apply_due(match, step.seat, words)
                                      : apply_choice(match, step.seat, words);
    if (!applied) return applied;
    transcript_.append(step);
    is_closing_ = has_secrets_ && match.over();
    return applied;
}

Result<Action> Replica::read_action(const MatchState& match, Seat seat, std::string_view text) const {
    // Game::apply alone would also take what only records may hold.
    auto action = game_of(match).parse(seat, text);
    if (action && (action->text != text || action->kind == Action::Kind::note)) return misspelt();
    return action;
}

Need Replica::need_of(const MatchState& match, const std::string& action) const {
    const PrivateRules* rules = game_of(match).private_rules();
    return rules && !drawn_.contains(action) ? rules->need_of(action) : Need::nothing;
}

Replica::Applied Replica::apply_given(MatchState& match, Seat seat, FieldReader& words) {
    if (has_started(identity_.host)) return words.malformed();
    if (words.verb() == "given-ending") {
        const auto kind = words.one_of<Ending::Kind>(save_keywords::endings);
        return words.complete() && !match.over() ? end_match(match, {kind, seat}) : words.malformed();
    }
    LogEntry entry{.seat = seat, .time_left = read_time_word(words)};
    if (words.verb() == "given-secret") {
        seals_[seat] = words.hex(key_bytes);
        if (words.more()) secrets_[seat] = words.text();
        if (!words.complete() || match.status().phase != Phase::setup) return words.malformed();
        if (seat == identity_.seat && secrets_[seat].empty()) {
            if (!own_secret()) return not_as_sealed();
            secrets_[seat] = own_secret()->text;
        }
        return play_secret(match, std::move(entry));
    }
    entry.action = words.text();
    entry.event = words.text();
    if (words.verb() != "given" || !words.complete()) return words.malformed();
    // The moves that a game starts from may run past a repetition, as a record's do.
    const auto action = read_action(match, seat, entry.action);
    if (!action) return action.failure();
    if (action->kind != Action::Kind::open || !entry.event.starts_with(entry.action)) return misspelt();
    if (match.status().secrecy == Secrecy::none) return play_move(match, std::move(entry), {});
    if (need_of(match, entry.action) == Need::draw) {
        const auto item = std::ranges::find_first_of(bag_, split_words(entry.event));
        if (item == bag_.end()) return misspelt();
        draw_for(entry.action, item - bag_.begin());
    }
    return add_entry(match, entry);
}

Replica::Applied Replica::apply_due(MatchState& match, Seat seat, FieldReader& words) {
    if (seat != due()) return words.malformed();
    if (exchange_) return apply_exchange(match, seat, words);
    if (words.verb() != (has_started(seat) ? "reveal" : "start")) return words.malformed();
    if (!has_started(seat)) {
        std::string commitment = words.hex(key_bytes);
        chain_links_[seat] = words.hex(key_bytes);
        if (!words.complete()) return words.malformed();
        seed_commitments_[seat] = std::move(commitment);
        return no_event;
    }
    Identity shown{seat, identity_.host, words.hex(key_bytes)};
    while (words.more()) shown.released.push_back({words.text(), words.text()});
    if (!words.complete()) return words.malformed();
    revealed_[seat] = std::move(shown);
    return no_event;
}

Replica::Applied Replica::apply_choice(MatchState& match, Seat seat, FieldReader& words) {
    if (words.verb() == "move" || words.verb() == "secret") {
        if (const auto allowed = check(match, seat, Request::Verb::act); !allowed) return allowed.failure();
        LogEntry entry{.seat = seat, .time_left = read_time_word(words)};
        if (const auto timed = take_time(match, entry); !timed) return timed.failure();
        return words.verb() == "move" ? apply_move(match, std::move(entry), words)
                                      : apply_secret(match, std::move(entry), words);
    }
    if (!words.complete()) return words.malformed();
    if (words.verb() == "flag" && match.clocks() && match.status().phase == Phase::play)
        return end_match(match, {Ending::Kind::time, seat});
    const auto request = std::ranges::find(request_table, words.verb(), &RequestWord::word);
    if (request == request_table.end()) return words.malformed();
    if (const auto allowed = check(match, seat, request->verb); !allowed) return allowed.failure();
    const auto event = apply_request(match, seat, request->verb);
    if (!event) return event.failure();
    return *event;
}

Result<void> Replica::take_time(const MatchState& match, const LogEntry& entry) {
    if (entry.time_left.has_value() != match.clocks().has_value()) return misspelt();
    if (!entry.time_left) return {};
    const Milliseconds banked = banked_time(match, entry.seat);
    const Milliseconds most =
        match.status().phase == Phase::play ? after_move(*match.config().clock, {banked}, {}).time : banked;
    if (*entry.time_left > most) return fail("Its clock has gained time.");
    time_spent_[entry.seat] += most - *entry.time_left;
    return {};
}

Replica::Applied Replica::apply_move(MatchState& match, LogEntry entry, FieldReader& words) {
    entry.action = words.text();
    const auto action = read_action(match, entry.seat, entry.action);
    if (!action) return action.failure();
    if (action->kind != Action::Kind::open) return misspelt();
    const Need need = need_of(match, entry.action);
    const std::string more = need == Need::announcements || need == Need::comparison ? words.text() : "";
    if (!words.complete() || (need == Need::comparison && !oblivious_transfer::is_request(more)))
        return words.malformed();

    const Seat mover = entry.seat;
    switch (need) {
        case Need::nothing: return play_move(match, std::move(entry), {});
        case Need::draw: begin_exchange(std::move(entry), draw_script); break;
        case Need::announcements:
            begin_exchange(std::move(entry), announcements_script);
            exchange_->findings.announcements[mover] = more;
            break;
        case Need::comparison:
            begin_exchange(std::move(entry), comparison_script);
            exchange_->request = more;
            break;
    }
    return no_event;
}

Replica::Applied Replica::apply_secret(MatchState& match, LogEntry entry, FieldReader& words) {
    const Seat seat = entry.seat;
    const PrivateRules* rules = game_of(match).private_rules();
    seals_[seat] = words.hex(key_bytes);
    const std::string box = words.text();
    if (!words.complete() || !rules || match.status().phase != Phase::setup) return words.malformed();
    if (seat == identity_.seat) {
        unboxed_ = Secret::unbox(box, identity_.seed);
        if (!unboxed_ || unboxed_->commitment() != seals_[seat]) return not_as_sealed();
        secrets_[seat] = unboxed_->text;
    }
    if (!rules->opens_secrets(seat)) return play_secret(match, std::move(entry));
    begin_exchange(std::move(entry), opening_script);
    return no_event;
}

void Replica::begin_exchange(LogEntry entry, std::span<const std::string_view> script) {
    const Seat other = partner_of(entry.seat);
    exchange_ = Exchange{std::move(entry), script, other, transcript_.head()};
}

Replica::Applied Replica::apply_exchange(MatchState& match, Seat seat, FieldReader& words) {
    const auto shape = game_of(match).private_rules()->comparison_shape();
    const std::string& kind = words.verb();
    Exchange& exchange = *exchange_;
    if (kind != exchange.script.front()) return words.malformed();
    if (kind == "table") {
        exchange.table = words.text();
        if (!oblivious_transfer::is_answer(exchange.table, shape.entries)) return words.malformed();
    } else if (kind == "link") {
        const std::string link = words.hex(key_bytes);
        if (link_before(link) != std::exchange(chain_links_[seat], link)) return not_as_sealed();
        links_shown_ += seat == identity_.seat ? 1 : 0;
    } else if (kind == "open") {
        const Secret secret{words.text(), words.text()};
        if (secret.commitment() != seals_[seat]) return not_as_sealed();
        secrets_[seat] = secret.text;
    } else {
        if (kind == "outcome") exchange.findings.outcome = words.number(shape.outcomes - 1);
        exchange.findings.announcements[seat] = words.text();
    }
    if (!words.complete()) return words.malformed();
    if (exchange.script.size() > 1) {
        exchange.script = exchange.script.subspan(1);
        exchange.due = partner_of(seat);
        return no_event;
    }

    if (kind == "link") {
        const std::string mixed = hash_of({"draw", chain_links_[Seat::first], chain_links_[Seat::second]});
        draw_for(exchange.entry.action, number_from(mixed) % bag_.size());
    }
    Applied played = kind == "open" ? play_secret(match, exchange.entry)
                                    : play_move(match, exchange.entry, exchange.findings);
    if (played) exchange_.reset();
    return played;
}

void Replica::draw_for(const std::string& action, std::size_t index) {
    drawn_[action] = bag_[index];
    bag_.erase(bag_.begin() + index);
}

Replica::Applied Replica::play_move(MatchState& match, LogEntry entry, PrivateRules::Findings findings) {
    const Game& game = game_of(match);
    if (const PrivateRules* rules = game.private_rules()) {
        if (drawn_.contains(entry.action)) findings.item = drawn_.at(entry.action);
        const auto event = rules->event_of(entry.action, findings);
        if (!event) return event.failure();
        entry.event = *event;
    } else {
        const auto event = game.judge(entry.seat, entry.action);
        if (!event) return event.failure();
        entry.event = event->heard[identity_.seat];
    }
    return add_entry(match, entry);
}

Replica::Applied Replica::play_secret(MatchState& match, LogEntry entry) {
    const PrivateRules* rules = game_of(match).private_rules();
    if (!rules) return misspelt();
    if (entry.seat == identity_.seat) entry.action = secrets_[entry.seat];
    entry.event = rules->event_of_secret(entry.seat, secrets_);
    return add_entry(match, entry);
}

}  // namespace qiguan::net
