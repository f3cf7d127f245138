#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/session/computer_player.h"
#include "net/club/server.h"

namespace qiguan::club {
namespace {

// The games take turns with the engine, so none may keep it for long.
constexpr Duration longest_search{5'000};
// On the wire this event says that a game was opened, and that nothing has happened in it.
const SessionEvent opened_event{SessionEvent::Kind::link};

}  // namespace

HostedGame& Server::host(HostedGame game) {
    const Number number = game.number();
    for (const Place& player : game.players())
        if (player.kind == Place::Kind::member) member_named(player.name).games.insert(number);
    return games_.emplace(number, std::move(game)).first->second;
}

Result<HostedGame*> Server::start_game(Number number, const Terms& terms, std::vector<Place> players) {
    for (Place& player : players) {
        if (player.kind != Place::Kind::member) continue;
        const Member& member = member_named(player.name);
        if (const auto room = check_room(member, players); !room) return room.failure();
        player.strength = member.points(terms.game);
    }
    auto opened = HostedGame::open(catalog_,
                                   {.summary = {number, terms, std::move(players), 0, {}, "", local_date()},
                                    .deal = fresh_seed(),
                                    .seed = fresh_seed(),
                                    .moved_at = uptime()},
                                   uptime(), config_.limits);
    if (!opened) return opened.failure();
    HostedGame& game = host(*std::move(opened));
    game.set_paused(false);
    game.save(store_, {}, uptime());
    store_.put_players(game.summary());
    for (const Place& player : game.players()) tell(player.name, line_of("started", game.summary()));
    schedule(game);
    lists_changed();
    return &game;
}

Result<void> Server::on_open(Peer& peer, FieldReader& line) {
    Number number = 0;
    if (auto whole = read_all(line, number); !whole) return whole;
    const auto found = games_.find(number);
    if (found == games_.end()) {
        // A finished game goes out as it is stored, and costs the club no replay.
        const auto stored = store_.load_game(number);
        if (!stored) return stored.failure();
        if (stored->summary.result.empty()) return fail("There is no game {0}.", number);
        close_game(peer);
        gateway_->send(peer, finished_story(*stored, stored->summary.seat_of(peer.member->name)) +
                                 line_of("state", opened_event, stored->state));
        return {};
    }
    HostedGame& game = found->second;
    if (game.seat_of(peer.member->name) == game.match().status().turn) set_paused(game, false);
    show(peer, game, opened_event);
    schedule(game);
    return {};
}

void Server::show(Peer& peer, HostedGame& game, const SessionEvent& event) {
    close_game(peer);
    peer.open_game = game.number();
    game.viewers.push_back(&peer);
    const auto seat = game.seat_of(peer.member->name);
    std::string lines = game.whole_story(seat);
    if (seat)
        for (const ChatMessage& said : game.chat) lines += line_of("said", said);
    gateway_->send(peer, lines + line_of("state", event, game.state(uptime())));
    lists_changed();
}

Result<void> Server::on_close(Peer& peer, FieldReader& line) {
    close_game(peer);
    return line.complete();
}

void Server::close_game(Peer& peer) {
    if (peer.open_game == 0) return;
    HostedGame& game = games_.at(std::exchange(peer.open_game, 0));
    std::erase(game.viewers, &peer);
    if (game.match().over())
        to_unload_.insert(game.number());
    else if (game.seat_of(peer.member->name))
        gateway_->send(peer, line_of("own", game.summary()));
    lists_changed();
}

Result<void> Server::on_play(Peer& peer, FieldReader& line) {
    Number number = 0;
    Number revision = 0;
    Request request;
    if (auto whole = read_all(line, number, revision, request); !whole) return whole;
    if (number == 0 || number != peer.open_game) return fail("The game is over.");
    HostedGame& game = games_.at(number);
    const auto seat = game.seat_of(peer.member->name);
    if (!seat) return fail("You are watching this game.");
    request.seat = *seat;

    if (request.verb == Request::Verb::say) {
        if (auto posted = post_chat(*peer.member, request.text, game.chat); !posted) return posted;
        if (!game.match().over()) store_.add_chat(number, game.chat.back());
        const std::string lines =
            line_of("said", game.chat.back()) +
            line_of("state", SessionEvent{SessionEvent::Kind::chat, *seat}, game.state(uptime()));
        for (Peer* viewer : game.viewers)
            if (game.seat_of(viewer->member->name)) gateway_->send(*viewer, lines);
        return {};
    }
    if (request.verb == Request::Verb::act && revision != revision_of(game.match().view(*seat)))
        return fail("The game changed while your move was on its way.");
    if (request.verb == Request::Verb::act && game.match().status().needs_proposal)
        return fail("Wait until the dead stones have been proposed.");
    return carry_out(game, request);
}

Result<void> Server::carry_out(HostedGame& game, const Request& request) {
    if (const auto fallen = game.check_flag(uptime())) publish(game, *fallen);
    const auto event = game.request(request, uptime());
    if (!event) return event.failure();
    if (event->kind == SessionEvent::Kind::restarted) return start_rematch(game, *event);
    publish(game, *event);
    const auto answer = game.computer_answer();
    return answer ? carry_out(game, *answer) : Result<void>();
}

Result<void> Server::start_rematch(HostedGame& game, const SessionEvent& event) {
    std::vector<Place> players = game.players();
    std::ranges::rotate(players, players.end() - 1);
    const auto next = start_game(last_number_ + 1, game.terms(), std::move(players));
    if (!next) {
        publish(game, {SessionEvent::Kind::remark, event.seat, next.error()});
        return {};
    }
    ++last_number_;
    for (Peer* viewer : std::vector(game.viewers)) show(*viewer, **next, event);
    return {};
}

void Server::publish(HostedGame& game, const SessionEvent& event) {
    const bool is_played = event.kind == SessionEvent::Kind::played;
    const bool is_note = is_played && game.latest_is_note(event.seat);
    const bool ends = event.changes_game() && game.match().over();
    if (ends) finish(game);
    // What follows the end, such as the offer of a rematch, lasts only while somebody looks at the game.
    if (ends || !game.match().over()) game.save(store_, event, uptime());
    schedule(game);

    const std::string state = line_of("state", event, game.state(uptime()));
    for (Peer* viewer : game.viewers) {
        const auto seat = game.seat_of(viewer->member->name);
        if (is_note && seat != event.seat) continue;
        if (ends || event.kind == SessionEvent::Kind::taken_back)
            gateway_->send(*viewer, game.whole_story(seat));
        else if (is_played)
            gateway_->send(*viewer, game.latest_entry(seat));
        gateway_->send(*viewer, state);
    }
    if (is_note || (game.match().over() && !ends)) return;
    games_list_.reset();
    for (const Place& player : game.players())
        if (player.kind == Place::Kind::member)
            for (Peer* peer : member_named(player.name).peers)
                if (ends || peer->open_game != game.number())
                    gateway_->send(*peer, line_of("own", game.summary()));
}

void Server::finish(HostedGame& game) {
    const Match& match = game.match();
    PerSeat<Member*> members;
    for (const Seat seat : match.seats()) {
        const Place& player = game.players()[static_cast<std::size_t>(seat)];
        if (player.kind != Place::Kind::member) continue;
        members[seat] = &member_named(player.name);
        members[seat]->games.erase(game.number());
    }
    if (counts_for_rating(game.summary())) {
        rate_players(match.kind(), members, *match.status().outcome);
        for (const Seat seat : match.seats()) {
            store_.put_member(*members[seat]);
            game.set_rating(seat, members[seat]->points(match.kind().id));
        }
    }
    to_unload_.insert(game.number());
    lists_changed();
}

void Server::set_paused(HostedGame& game, bool paused) {
    if (game.paused() == paused) return;
    // Where no clock would run there is nothing to hold, and the next move must start one.
    game.set_paused(paused && game.match().is_timed());
    if (game.match().is_timed()) publish(game, {});
}

// Notes when the game's flag will fall, and whether it needs the engine.
void Server::schedule(HostedGame& game) {
    if (game.flag_due) flags_due_.erase({*std::exchange(game.flag_due, std::nullopt), game.number()});
    if (const auto left = game.until_flag(uptime())) {
        game.flag_due = std::chrono::steady_clock::now() + *left + Duration{1};
        flags_due_.emplace(*game.flag_due, game.number());
    }
    if (game.engine_turn() && !searches_.contains(game.number()) &&
        std::ranges::count(awaiting_engine_, game.number()) == 0)
        awaiting_engine_.push_back(game.number());
}

void Server::check_flags() {
    while (!flags_due_.empty() && flags_due_.begin()->first <= std::chrono::steady_clock::now()) {
        HostedGame& game = games_.at(flags_due_.begin()->second);
        if (const auto fallen = game.check_flag(uptime()))
            publish(game, *fallen);
        else
            schedule(game);
    }
}

// Each search has a new engine, so that none carries one seat's secrets over to another. A search is never
// cancelled, since that would make the whole club wait for its thread.
void Server::start_searches() {
    while (searches_.size() < config_.searches && !awaiting_engine_.empty()) {
        const Number number = awaiting_engine_.front();
        awaiting_engine_.pop_front();
        const auto found = games_.find(number);
        const auto seat = found == games_.end() ? std::nullopt : found->second.engine_turn();
        if (!seat) continue;
        const SeatView& view = found->second.match().view(*seat);
        SearchLimits limits = limits_for_turn(view);
        if (view.status().needs_proposal) limits.level = proposal_level;
        limits.move_time = std::min(limits.move_time.value_or(longest_search), longest_search);
        auto engine = view.kind().engines.front().create(*complete_options(view.kind().engine_options, {}));
        searches_.try_emplace(number, loop_, std::move(engine))
            .first->second.start(
                view.game(), *seat, limits,
                [this, number, seat, version = found->second.version()](const auto& analysis) {
                    take_answer(number, *seat, version, analysis);
                    settle();
                });
    }
}

// After a failure, the engine tries again when somebody opens the game.
void Server::take_answer(Number number, Seat seat, std::uint64_t version, const Result<Analysis>& analysis) {
    searches_.erase(number);
    const auto found = games_.find(number);
    if (found == games_.end()) return;
    HostedGame& game = found->second;
    if (game.version() != version) return schedule(game);
    const auto done = analysis ? carry_out(game, game.engine_request(seat, *analysis)) : analysis.failure();
    if (done || game.match().over()) return;
    const Message trouble = msg("The computer cannot go on: {0}", done.error());
    config_.report(trouble);
    for (Peer* viewer : game.viewers)
        gateway_->send(*viewer, line_of("state", SessionEvent{SessionEvent::Kind::refused, seat, trouble},
                                        game.state(uptime())));
}

}  // namespace qiguan::club
