#include "net/club/server.h"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/base/text.h"
#include "net/transport/unix_socket.h"

namespace qiguan::club {
namespace {

constexpr Duration store_retry{1'000};
// While a clock runs the uptime is stored now and then. A kill gives its player back the time since then.
constexpr int heartbeats_per_clock = 100;
constexpr Duration shortest_heartbeat = std::chrono::seconds(5);
constexpr Duration longest_heartbeat = std::chrono::minutes(15);

std::string account_name(uid_t account) {
    const passwd* user = getpwuid(account);
    return user ? printable(user->pw_name) : "#" + std::to_string(account);
}

bool owns_club(uid_t account) {
    return account == 0 || account == geteuid();
}

}  // namespace

Result<std::unique_ptr<Server>> Server::start(EventLoop& loop, Catalog catalog, ServerConfig config) {
    if (!config.guest_account.empty() && !getpwnam(config.guest_account.c_str()))
        return fail("There is no account \"{0}\".", excerpt(config.guest_account));
    auto store = Store::open(config.folder);
    if (!store) return store.failure();
    auto server = std::make_unique<Server>(loop, std::move(catalog), std::move(config), *std::move(store));
    if (const auto loaded = server->load(); !loaded) return loaded.failure();
    auto listener = net::listen_local(server->config_.socket);
    if (!listener) return listener.failure();

    Server* self = server.get();
    self->gateway_.emplace(
        loop, *std::move(listener), self->config_.limits,
        Gateway::Handlers{[self](Peer& peer, FieldReader& line) { self->on_line(peer, line); },
                          [self](Peer& peer) { self->on_leave(peer); }, [self] { self->settle(); }});
    self->await_comeback();
    self->settle();
    return server;
}

Server::Server(EventLoop& loop, Catalog catalog, ServerConfig config, Store store)
    : loop_(loop), catalog_(std::move(catalog)), config_(std::move(config)), store_(std::move(store)) {}

Result<void> Server::load() {
    auto club = store_.load();
    if (!club) return club.failure();
    earlier_uptime_ = club->uptime;
    last_number_ = club->last_number;
    chat_ = std::move(club->chat[0]);
    for (const StoredMember& member : club->members)
        members_.try_emplace(member.name, member, config_.limits);
    for (const Seek& seek : club->seeks) seeks_[seek.number] = seek;
    for (const Number number : club->unfinished) {
        auto stored = store_.load_game(number);
        auto game = stored ? HostedGame::open(catalog_, *std::move(stored), earlier_uptime_, config_.limits)
                           : stored.failure();
        if (!game) {
            config_.report(msg("Game {0} cannot go on: {1}", number, game.error()));
            continue;
        }
        game->chat = std::move(club->chat[number]);
        game->set_paused(game->match().is_timed());
        if (game->paused()) game->save(store_, {}, earlier_uptime_);
        schedule(host(*std::move(game)));
    }
    started_ = std::chrono::steady_clock::now();
    return {};
}

Result<void> Server::stop() {
    store_.touch();
    auto committed = store_.commit(uptime(), last_number_);
    gateway_->dismiss_all(msg("The club has stopped. Your games wait for its return."));
    gateway_->release();
    return committed;
}

Duration Server::uptime() const {
    return earlier_uptime_ + std::chrono::floor<Duration>(std::chrono::steady_clock::now() - started_);
}

Member& Server::member_named(const std::string& name) {
    return members_.try_emplace(name, StoredMember{name}, config_.limits).first->second;
}

Result<Member*> Server::find_member(const std::string& name) {
    const auto found = members_.find(name);
    if (found == members_.end()) return fail("The club has no member \"{0}\".", excerpt(name));
    return &found->second;
}

void Server::tell(const std::string& member, std::string_view lines) {
    if (const auto found = members_.find(member); found != members_.end())
        for (Peer* peer : found->second.peers) gateway_->send(*peer, lines);
}

void Server::on_line(Peer& peer, FieldReader& line) {
    enum class Use : std::uint8_t { common, lookup, owner };
    struct Verb {
        std::string_view word;
        Handler handle;
        Use use = Use::common;
    };
    static constexpr std::array<Verb, 17> verbs{{
        {"play", &Server::on_play},
        {"open", &Server::on_open, Use::lookup},
        {"close", &Server::on_close},
        {"seek", &Server::on_seek, Use::lookup},
        {"take", &Server::on_take},
        {"withdraw", &Server::on_withdraw},
        {"say", &Server::on_say},
        {"who", &Server::on_who, Use::lookup},
        {"games", &Server::on_games, Use::lookup},
        {"ladder", &Server::on_ladder, Use::lookup},
        {"history", &Server::on_history, Use::lookup},
        {"members", &Server::on_members, Use::owner},
        {"folder", &Server::on_folder, Use::owner},
        {"mute", &Server::on_sanction, Use::owner},
        {"unmute", &Server::on_sanction, Use::owner},
        {"remove", &Server::on_sanction, Use::owner},
        {"admit", &Server::on_sanction, Use::owner},
    }};
    if (!store_trouble_.empty()) return gateway_->dismiss(peer, store_trouble_, Comeback::later);
    if (!peer.member) {
        if (const auto greeted = greet(peer, line); !greeted) gateway_->dismiss(peer, greeted.error());
        return;
    }
    const Limits& limits = config_.limits;
    if (!peer.member->requests.count())
        return gateway_->dismiss(peer, msg("A member may send {0} requests a second.", limits.requests));
    const auto* verb = std::ranges::find(verbs, line.verb(), &Verb::word);
    if (verb == verbs.end()) return gateway_->dismiss(peer, line.malformed().reason);

    Result<void> done;
    if (verb->use == Use::owner && !peer.is_owner)
        done = fail("Only the club's owner may do that.");
    else if (verb->use == Use::lookup && !peer.member->lookups.count())
        done = fail("A member may ask for {0} lists and games a second.", limits.lookups);
    else
        done = (this->*verb->handle)(peer, line);
    if (!done && done.error() == line.malformed().reason) return gateway_->dismiss(peer, done.error());
    gateway_->send(peer, done ? "ok\n" : line_of("no", done.error()));
}

Result<void> Server::greet(Peer& peer, FieldReader& line) {
    if (line.verb() != "hello") return line.malformed();
    if (const auto version = line.number(); version != protocol_version)
        return fail("This club speaks version {0} of the protocol, and your program version {1}.",
                    protocol_version, version);
    const bool is_guest = line.more();
    const auto guest = guest_name(is_guest ? line.text() : "");
    if (auto whole = line.complete(); !whole) return whole;
    const std::string account = account_name(peer.account);
    if (is_guest && !owns_club(peer.account) && account != config_.guest_account)
        return fail("The account {0} may not bring guests into this club.", account);
    if (is_guest && !guest) return guest.failure();

    Member& member = member_named(is_guest ? *guest : account);
    const Limits& limits = config_.limits;
    peer.is_owner = !is_guest && owns_club(peer.account);
    if (member.removed && !peer.is_owner) return fail("The owner has removed you from this club.");
    if (!member.requests.count()) return fail("A member may send {0} requests a second.", limits.requests);
    if (!member.lookups.count())
        return fail("A member may ask for {0} lists and games a second.", limits.lookups);
    if (std::cmp_greater_equal(std::ranges::count(member.peers, false, &Peer::is_leaving),
                               limits.connections_per_member))
        return fail("A member may have {0} connections to the club.", limits.connections_per_member);
    peer.member = &member;
    welcome(peer);
    return {};
}

void Server::welcome(Peer& peer) {
    Member& member = *peer.member;
    gateway_->admit(peer);
    peers_.insert(&peer);
    member.peers.push_back(&peer);
    if (const std::string today = local_date(); std::exchange(member.last_visit, today) != today)
        store_.put_member(member);
    lists_changed();

    std::string lines;
    for (const auto& [number, seek] : seeks_)
        if (seek.shows_to(member.name)) lines += line_of("seek", seek);
    for (const Number number : member.games) lines += line_of("own", games_.at(number).summary());
    for (const ChatMessage& said : chat_) lines += line_of("chat", said);
    gateway_->send(peer, lines + line_of("welcome", member.name));
}

void Server::on_leave(Peer& peer) {
    close_game(peer);
    peers_.erase(&peer);
    list_readers_.erase(&peer);
    std::erase(peer.member->peers, &peer);
    lists_changed();
    if (peer.member->peers.empty() && !comeback_) withdraw_absent();
}

// Until their players are back, clocks stand and live seeks stay.
void Server::await_comeback() {
    for (auto& [number, game] : games_) set_paused(game, true);
    comeback_ = loop_.after(config_.limits.comeback, [this] {
        if (!store_trouble_.empty()) return;
        comeback_.reset();
        for (auto& [number, game] : games_) set_paused(game, false);
        withdraw_absent();
        settle();
    });
}

void Server::settle() {
    do {
        // While the store fails, only the timer tries it again.
        if (store_trouble_.empty()) commit();
    } while (gateway_->release());
    if (store_trouble_.empty()) {
        for (const Number number : std::exchange(to_unload_, {}))
            if (const auto game = games_.find(number); game != games_.end() && game->second.viewers.empty())
                games_.erase(game);
        start_searches();
    }
    set_timer();
}

// If the disk is full, the changes wait in memory and everybody waits outside, as if the club were down.
void Server::commit() {
    if (!store_.has_changes()) return;
    committed_ = std::chrono::steady_clock::now();
    const auto committed = store_.commit(uptime(), last_number_);
    if (committed) {
        if (!std::exchange(store_trouble_, {}).empty()) await_comeback();
        return;
    }
    if (!store_trouble_.empty()) return;
    config_.report(committed.error());
    store_trouble_ = msg("The club cannot store moves, so all games wait. {0}", committed.error());
    gateway_->dismiss_all(store_trouble_);
    await_comeback();
}

void Server::set_timer() {
    timer_.reset();
    if (flags_due_.empty() && store_trouble_.empty()) return;
    Instant due = committed_ + store_retry;
    if (store_trouble_.empty()) {
        const Instant flag = flags_due_.begin()->first;
        const auto heartbeat = std::chrono::floor<Duration>(flag - committed_) / heartbeats_per_clock;
        due = std::min(flag, committed_ + std::clamp(heartbeat, shortest_heartbeat, longest_heartbeat));
    }
    timer_ = loop_.after(std::chrono::ceil<Duration>(due - std::chrono::steady_clock::now()), [this] {
        check_flags();
        store_.touch();
        commit();
        settle();
    });
}

}  // namespace qiguan::club
