#include "net/club/club_session.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <string>
#include <utility>

#include "core/base/random.h"

namespace qiguan::club {
namespace {

constexpr Duration last_call = std::chrono::minutes(2);

Result<void> apply_update(const GameUpdate& update, MatchState& match) {
    const auto is_seated = [&](Seat seat) { return static_cast<std::size_t>(seat) < match.seats().size(); };
    const GameState& state = update.state;
    if (!is_seated(update.event.seat) || (state.offer && !is_seated(state.offer->from)) ||
        (state.ending && !is_seated(state.ending->seat)) ||
        !std::ranges::all_of(update.entries, is_seated, &LogEntry::seat))
        return fail("{0} has {1} seats.", match.kind().title, match.seats().size());
    for (const LogEntry& entry : update.entries)
        if (const auto added = match.replay(entry); !added)
            return Failure{bad_move(match.move_count() + 1, entry.event, added.error())};
    state.impose_on(match);
    return {};
}

// From an update that holds the whole log.
Result<SavedGame> game_from(const GameUpdate& update, const Catalog& catalog, const std::string& member) {
    if (!update.summary) return fail("The club does not answer.");
    const auto kind = find_game(catalog, update.summary->terms.game);
    if (!kind) return kind.failure();
    if (update.summary->players.size() != (*kind)->seats().size())
        return fail("{0} has {1} seats.", (*kind)->title, (*kind)->seats().size());
    MatchConfig config = config_for(*update.summary, member);
    config.setup.deal = update.deal;
    config.seed = fresh_seed();
    const auto filled = [&update](auto started) -> Result<SavedGame> {
        if (!started) return started.failure();
        if (const auto applied = apply_update(update, *started); !applied) return applied.failure();
        return SavedGame(*std::move(started));
    };
    if (!update.summary->result.empty()) return filled(Match::start(**kind, config));
    const auto seat = update.summary->seat_of(member);
    return filled(seat ? SeatView::start(**kind, config, *seat) : SeatView::start_spectating(**kind, config));
}

}  // namespace

Result<void> ClubSession::open(Client& client, const Catalog& catalog, Number number, Opened opened) {
    return client.ask(line_of("open", number),
                      [&client, catalog, opened = std::move(opened)](const Result<Rows>& answer) {
                          const GameUpdate& update = client.latest_update();
                          auto game = answer ? game_from(update, catalog, client.name()) : answer.failure();
                          if (!game) return opened(game.failure());
                          opened(std::make_unique<ClubSession>(client, catalog, *std::move(game), update));
                      });
}

Result<std::unique_ptr<ClubSession>> ClubSession::open_now(Client& client, const Catalog& catalog,
                                                           Number number) {
    std::optional<Result<std::unique_ptr<ClubSession>>> session;
    const auto asked =
        open(client, catalog, number, [&](auto opened) { session.emplace(std::move(opened)); });
    if (!asked) return asked.failure();
    client.loop().run_until([&] { return session.has_value(); });
    return *std::move(session);
}

ClubSession::ClubSession(Client& client, Catalog catalog, SavedGame game, const GameUpdate& update)
    : Session(client.loop(), std::move(game), SaveFile::nowhere()),
      client_(client),
      catalog_(std::move(catalog)) {
    take_facts(update);
    client_.follow({[this](const GameUpdate& next) { on_update(next); },
                    [this](const LobbyEvent& event) { on_lobby(event); }});
}

ClubSession::~ClubSession() {
    client_.follow({});
    (void)client_.ask(line_of("close"), [](const Result<Rows>& /*answer*/) {});
}

std::optional<LinkStatus> ClubSession::link() const {
    LinkStatus link = client_.link();
    if (!fault_.empty()) link = {.state = LinkStatus::State::broken, .trouble = fault_};
    if (is_stale_ && link.state == LinkStatus::State::connected)
        link = {.state = LinkStatus::State::waiting, .trouble = msg("reconnecting")};
    link.medium = msg("Game {0}", summary_.number);
    link.may_claim = may_claim_;
    return link;
}

std::vector<Message> ClubSession::verdict() const {
    if (!summary_.terms.rated || summary_.result.empty()) return {};
    if (!counts_for_rating(summary_)) return {msg("Not everybody had moved, so no rating changes.")};
    std::vector<Message> ratings;
    ratings.reserve(summary_.players.size());
    for (const Place& player : summary_.players)
        ratings.push_back(msg("{0} ({1})", player.name, player.strength));
    return {msg("New ratings: {0}", joined(ratings, msg("list|, ")))};
}

Result<Record> ClubSession::dated_record() const {
    auto dated = record();
    if (!dated) return dated;
    dated->date = summary_.date;
    dated->event = "Club game " + std::to_string(summary_.number);
    return dated;
}

Result<void> ClubSession::request(const Request& request) {
    if (const auto status = link(); status->state != LinkStatus::State::connected)
        return Failure{status->trouble};
    if (match().is_watched()) return fail("You are watching this game.");
    // Behind another request it is for a position that only the club knows yet.
    if (request.verb == Request::Verb::act && requests_.empty())
        if (const auto action = view().read(request.text); !action) return action.failure();
    requests_.push_back(request);
    if (requests_.size() == 1) send_next();
    return {};
}

void ClubSession::send_next() {
    if (requests_.empty()) return;
    sent_at_ = revision_of(view());
    const auto asked = client_.ask(line_of("play", summary_.number, *sent_at_, requests_.front()),
                                   [this, alive = std::weak_ptr(alive_)](const Result<Rows>& answer) {
                                       if (!alive.expired()) on_answer(answer);
                                   });
    if (!asked) on_answer(asked.failure());
}

// A request that was cut off stays, until the game shows whether the club had stored it.
void ClubSession::on_answer(const Result<Rows>& answer) {
    if (!client_.connected()) return;
    requests_.pop_front();
    if (!answer) notify({SessionEvent::Kind::refused, view().seat(), answer.error()});
    send_next();
}

void ClubSession::on_lobby(const LobbyEvent& event) {
    // The rematch of this game needs no notice.
    if (event.kind == LobbyEvent::Kind::started && !(match().over() && !match().is_watched()))
        notify({.text = msg("Your game {0} has started. Leave this one to go there.", event.number)});
    if (event.kind != LobbyEvent::Kind::link) return;
    if (!client_.connected()) {
        is_stale_ = true;
        match().set_paused(true);
        return notify({SessionEvent::Kind::link});
    }
    (void)client_.ask(line_of("open", summary_.number),
                      [this, alive = std::weak_ptr(alive_)](const Result<Rows>& answer) {
                          if (!alive.expired() && !answer && client_.connected()) break_off(answer.error());
                      });
}

void ClubSession::break_off(const Message& why) {
    fault_ = why;
    notify({SessionEvent::Kind::link});
}

void ClubSession::on_update(const GameUpdate& update) {
    if (!fault_.empty()) return;
    if (!update.summary) {
        if (const auto applied = apply_update(update, match()); !applied) return break_off(applied.error());
        take_facts(update);
        if (update.event.kind != SessionEvent::Kind::remark || !update.event.text.empty())
            notify(update.event);
        return;
    }
    auto next = game_from(update, catalog_, client_.name());
    if (!next) return break_off(next.error());
    const Number revision_before = revision_of(view());
    const SavedGame before = std::exchange(game(), *std::move(next));
    take_facts(update);
    if (!std::exchange(is_stale_, false)) return notify(update.event);

    // Only a move can be told from one that the club has had already.
    if (!requests_.empty()) {
        const bool was_lost = requests_.front().verb == Request::Verb::act
                                  ? revision_of(view()) == sent_at_
                                  : requests_.front().verb != Request::Verb::say &&
                                        revision_of(view()) == revision_before &&
                                        match().offer() == before.match->offer();
        if (!was_lost || match().over()) requests_.pop_front();
    }
    tell_what_was_missed(*before.match);
    notify({SessionEvent::Kind::link});
    send_next();
}

void ClubSession::tell_what_was_missed(const MatchState& before) {
    using enum SessionEvent::Kind;
    const std::size_t told = before.view(view().seat()).log().size();
    const auto& log = view().log();
    if (log.size() > told) notify({played, log.back().entry().seat});
    if (log.size() < told) notify({taken_back});
    if (match().ending() && !before.ending()) notify({ended, match().ending()->seat});
    if (match().offer() && match().offer() != before.offer()) notify({offered, match().offer()->from});
}

void ClubSession::take_facts(const GameUpdate& update) {
    const bool is_new_game = update.summary && update.summary->number != summary_.number;
    if (update.summary) summary_ = *update.summary;
    // When a game is opened again, its chat is here already.
    if (is_new_game || !update.summary)
        for (const ChatMessage& said : update.chat)
            add_chat({said.name == client_.name(), said.text, summary_.seat_of(said.name)});
    hints_ = update.state.hints;
    watch_stall(update.state.patience);
}

// The club itself ends a game whose first move does not come. Later it is for the waiting player to claim.
void ClubSession::watch_stall(std::optional<Duration> patience) {
    stall_timer_.reset();
    may_claim_ = false;
    const auto own = match().lone_human();
    if (!patience || !own) return;
    const bool is_awaited = match().status().may_act[*own];
    if (is_awaited && match().move_count() == 0) {
        const Duration left = std::min(*patience, last_call);
        stall_timer_ = loop().after(*patience - left, [this, left] {
            notify({.text = msg("The game ends unless it starts within {0}.", clock_face(left))});
        });
    }
    if (is_awaited || match().move_count() == 0) return;
    may_claim_ = patience->count() == 0;
    if (may_claim_) return;
    stall_timer_ = loop().after(*patience, [this] {
        may_claim_ = true;
        notify({.text = msg("The game has stalled. You may claim the win.")});
    });
}

}  // namespace qiguan::club
