#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "net/club/server.h"

namespace qiguan::club {
namespace {

bool has_computer(const std::vector<Place>& places) {
    return std::ranges::count(places, Place::Kind::computer, &Place::kind) > 0;
}

bool is_unfilled(const Place& place) {
    return place.kind == Place::Kind::open || place.kind == Place::Kind::invited;
}

// Checks the terms, and puts them into their one spelling.
Result<void> check_terms(const Catalog& catalog, Seek& seek) {
    Terms& terms = seek.terms;
    const auto kind = find_game(catalog, terms.game);
    if (!kind) return kind.failure();
    const std::size_t seats = (*kind)->seats().size();
    if (seek.places.size() != seats || (seek.side && static_cast<std::size_t>(*seek.side) >= seats))
        return fail("{0} has {1} seats.", (*kind)->title, seats);
    auto options = complete_options((*kind)->options, terms.options);
    if (!options) return options.failure();
    terms.options = *std::move(options);
    if (!terms.clock.empty()) {
        const auto clock = read_time_control(terms.clock);
        if (!clock) return clock.failure();
        terms.clock = write_time_control(*clock);
    }
    if (terms.position.size() > longest_position)
        return fail("A position in the club may be {0} bytes long.", longest_position);
    const auto start = new_game(**kind, {terms.options, terms.position});
    if (!start) return start.failure();
    if (!terms.position.empty()) {
        const Status status = (*start)->status();
        if (status.secrecy != Secrecy::none)
            return fail("A position would show the hidden pieces to everybody.");
        if (status.outcome) return fail("The game is over.");
    }
    terms.rated &= terms.position.empty() && !has_computer(seek.places);
    return {};
}

}  // namespace

Result<void> Server::check_room(const Member& member, const std::vector<Place>& places) const {
    const Limits& limits = config_.limits;
    if (member.removed) return fail("The club has no member \"{0}\".", member.name);
    if (member.games.size() >= limits.games_per_member)
        return fail("{0} has {1} unfinished games, which is the limit.", member.name,
                    limits.games_per_member);
    const auto is_with_computer = [this](Number number) { return has_computer(games_.at(number).players()); };
    if (has_computer(places) && std::cmp_greater_equal(std::ranges::count_if(member.games, is_with_computer),
                                                       limits.computer_games_per_member))
        return fail("{0} has {1} unfinished games with the computer, which is the limit.", member.name,
                    limits.computer_games_per_member);
    return {};
}

Result<void> Server::check_post(Member& member) const {
    const Limits& limits = config_.limits;
    if (member.posts.wait().count() > 0)
        return fail("A member may post {0} messages and seeks in {1} seconds.", limits.posts,
                    limits.post_span.count() / 1000.0);
    member.posts.count();
    return {};
}

// Nobody is seated but by their own request, whatever the seek says.
Result<void> Server::check_places(Seek& seek, Member& seeker) {
    seek.places.front() = {Place::Kind::member, seeker.name, seeker.points(seek.terms.game)};
    for (Place& place : seek.places | std::views::drop(1)) {
        if (place.kind == Place::Kind::open) {
            place = {};
        } else if (place.kind == Place::Kind::computer) {
            place = {place.kind, "", std::clamp(place.strength, lowest_level, highest_level)};
        } else {
            const auto invited = find_member(place.name);
            if (!invited) return invited.failure();
            if (std::ranges::count(seek.places, place.name, &Place::name) > 1)
                return fail("{0} can take only one seat.", place.name);
            if (auto room = check_room(**invited, seek.places); !room) return room;
            place = {Place::Kind::invited, place.name, (*invited)->points(seek.terms.game)};
        }
    }
    return check_room(seeker, seek.places);
}

Result<void> Server::on_seek(Peer& peer, FieldReader& line) {
    Seek seek;
    if (auto whole = read_all(line, seek); !whole) return whole;
    if (auto valid = check_terms(catalog_, seek); !valid) return valid;
    Member& member = *peer.member;
    if (auto valid = check_places(seek, member); !valid) return valid;
    if (std::ranges::any_of(seek.places, is_unfilled)) {
        const Limits& limits = config_.limits;
        const auto is_own = [&](const auto& posted) { return posted.second.seeker() == member.name; };
        if (std::cmp_greater_equal(std::ranges::count_if(seeks_, is_own), limits.seeks_per_member))
            return fail("A member may have {0} seeks. Cancel one first.", limits.seeks_per_member);
        if (seeks_.size() >= limits.seeks)
            return fail("The club has {0} seeks, which is the limit.", limits.seeks);
        if (auto allowed = check_post(member); !allowed) return allowed;
    }
    seek.number = ++last_number_;
    gateway_->send(peer, line_of("row", seek.number));
    return post_or_start(seek);
}

Result<void> Server::post_or_start(const Seek& seek) {
    if (std::ranges::any_of(seek.places, is_unfilled)) {
        const auto before = seeks_.find(seek.number);
        const std::string posted = line_of("seek", seek);
        for (Peer* peer : peers_)
            if (seek.shows_to(peer->member->name))
                gateway_->send(*peer, posted);
            else if (before != seeks_.end() && before->second.shows_to(peer->member->name))
                gateway_->send(*peer, line_of("gone", seek.number, Message{}));
        seeks_[seek.number] = seek;
        store_.put_seek(seek);
        return {};
    }
    std::vector<Place> players = seek.places;
    const std::size_t side =
        seek.side ? static_cast<std::size_t>(*seek.side) : Random(fresh_seed()).below(players.size());
    std::ranges::rotate(players, players.end() - static_cast<std::ptrdiff_t>(side));
    if (const auto game = start_game(seek.number, seek.terms, std::move(players)); !game)
        return game.failure();
    remove_seek(seek.number, {});
    return {};
}

void Server::remove_seek(Number number, const Message& why) {
    const auto seek = seeks_.extract(number);
    if (!seek) return;
    store_.remove_seek(number);
    const std::string to_others = line_of("gone", number, Message{});
    for (Peer* peer : peers_)
        if (const std::string& name = peer->member->name; seek.mapped().shows_to(name))
            gateway_->send(*peer, seek.mapped().names(name) ? line_of("gone", number, why) : to_others);
}

// A place counts from 1, the seeker's. With 0 the club chooses.
Result<void> Server::on_take(Peer& peer, FieldReader& line) {
    Number number = 0;
    Number wanted = 0;
    if (auto whole = read_all(line, number, wanted); !whole) return whole;
    Member& member = *peer.member;
    const auto found = seeks_.find(number);
    if (found == seeks_.end() || !found->second.shows_to(member.name))
        return fail("There is no seek {0}.", number);
    Seek seek = found->second;
    std::optional<std::size_t> index = seek.place_for(member.name);
    if (!index) return fail("{0} can take only one seat.", member.name);
    if (wanted > 0 && wanted - 1 != index) {
        if (seek.names(member.name) || wanted > seek.places.size() ||
            seek.places[wanted - 1].kind != Place::Kind::open)
            return fail("That place is not free.");
        index = wanted - 1;
    }
    if (auto room = check_room(member, seek.places); !room) return room;
    seek.places[*index] = {Place::Kind::member, member.name, member.points(seek.terms.game)};
    if (seek.is_public())
        if (auto allowed = check_post(member); !allowed) return allowed;
    return post_or_start(seek);
}

Result<void> Server::on_withdraw(Peer& peer, FieldReader& line) {
    Number number = 0;
    if (auto whole = read_all(line, number); !whole) return whole;
    const auto found = seeks_.find(number);
    if (found == seeks_.end() || !found->second.names(peer.member->name))
        return fail("You have no part in a seek {0}.", number);
    withdraw(found->second, peer.member->name);
    return {};
}

// One who had only joined a seek leaves the place open for another.
void Server::withdraw(Seek seek, const std::string& member) {
    Place& place = *std::ranges::find(seek.places, member, &Place::name);
    if (place.kind == Place::Kind::invited)
        return remove_seek(seek.number, msg("{0} declines challenge {1}.", member, seek.number));
    if (member == seek.seeker() || !seek.is_public())
        return remove_seek(seek.number, msg("{0} has withdrawn from seek {1}.", member, seek.number));
    place = {};
    (void)post_or_start(seek);
}

// A live game must not start without its players. A slow one may.
void Server::withdraw_absent() {
    std::vector<std::pair<Number, std::string>> absent;
    for (const auto& [number, seek] : seeks_)
        for (const Place& place : seek.places)
            if (place.kind == Place::Kind::member && member_named(place.name).peers.empty() &&
                !seek.terms.days())
                absent.emplace_back(number, place.name);
    for (const auto& [number, name] : absent)
        if (seeks_.contains(number)) withdraw(seeks_.at(number), name);
}

Result<void> Server::post_chat(Member& member, std::string_view text, std::vector<ChatMessage>& chat) const {
    const std::string said(trim(printable(text)));
    if (member.muted) return fail("The owner has muted you.");
    if (said.empty()) return fail("Say what? Write: say TEXT");
    if (to_code_points(said).size() > limits::chat_characters)
        return fail("A message may have {0} characters.", limits::chat_characters);
    if (auto allowed = check_post(member); !allowed) return allowed;
    if (chat.size() == chat_remembered) chat.erase(chat.begin());
    chat.push_back({member.name, said});
    return {};
}

Result<void> Server::on_say(Peer& peer, FieldReader& line) {
    std::string text;
    if (auto whole = read_all(line, text); !whole) return whole;
    if (auto posted = post_chat(*peer.member, text, chat_); !posted) return posted;
    store_.add_chat(0, chat_.back());
    const std::string said = line_of("chat", chat_.back());
    for (Peer* hearer : peers_) gateway_->send(*hearer, said);
    return {};
}

void Server::lists_changed() {
    who_list_.reset();
    games_list_.reset();
    for (Peer* peer : std::exchange(list_readers_, {})) gateway_->send(*peer, "changed\n");
}

Result<void> Server::on_who(Peer& peer, FieldReader& line) {
    if (auto whole = line.complete(); !whole) return whole;
    if (!who_list_) {
        who_list_.emplace();
        for (const auto& [name, member] : members_) {
            if (member.peers.empty()) continue;
            Visitor visitor{.name = name,
                            .game = std::ranges::max(member.peers, {}, &Peer::open_game)->open_game};
            if (visitor.game != 0)
                visitor.activity = games_.at(visitor.game).seat_of(name) ? Visitor::Activity::playing
                                                                         : Visitor::Activity::watching;
            *who_list_ += line_of("row", visitor);
        }
    }
    list_readers_.insert(&peer);
    gateway_->send(peer, *who_list_);
    return {};
}

Result<void> Server::on_games(Peer& peer, FieldReader& line) {
    if (auto whole = line.complete(); !whole) return whole;
    if (!games_list_) {
        games_list_.emplace();
        for (const auto& [number, game] : games_ | std::views::reverse | std::views::take(longest_list))
            if (!game.match().over()) *games_list_ += line_of("row", game.summary());
    }
    list_readers_.insert(&peer);
    gateway_->send(peer, *games_list_);
    return {};
}

Result<void> Server::on_ladder(Peer& peer, FieldReader& line) {
    std::string game;
    if (auto whole = read_all(line, game); !whole) return whole;
    if (const auto kind = find_game(catalog_, game); !kind) return kind.failure();
    std::vector<LadderRow> rows;
    for (const auto& [name, member] : members_)
        if (!member.removed && member.standings.contains(game))
            rows.push_back({name, member.points(game),
                            static_cast<int>(std::lround(member.rating(game).deviation)),
                            member.standings.at(game).games});
    std::ranges::stable_sort(rows, std::ranges::greater(), &LadderRow::rating);
    rows.resize(std::min(rows.size(), longest_list));
    for (const LadderRow& row : rows) gateway_->send(peer, line_of("row", row));
    return {};
}

Result<void> Server::on_history(Peer& peer, FieldReader& line) {
    std::string name;
    if (auto whole = read_all(line, name); !whole) return whole;
    if (const auto member = find_member(name); !member && !name.empty()) return member.failure();
    const auto games = store_.finished_games(name);
    if (!games) return games.failure();
    for (const GameSummary& game : *games) gateway_->send(peer, line_of("row", game));
    return {};
}

}  // namespace qiguan::club
