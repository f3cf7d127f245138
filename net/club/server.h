// The club: one process that owns the members, the seeks, the games and their clocks.
//
// Every event is handled in three steps: change what is in memory, queueing the same change in the store and
// lines for the peers; commit the store; and only then release the lines. So nobody sees what a kill can
// lose. server.cpp admits members and commits, server_lobby.cpp has seeks, chat and lists, server_games.cpp
// the games, and server_owner.cpp what only the owner may do.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/session/engine_runner.h"
#include "net/club/hosted_game.h"
#include "net/club/member.h"

namespace qiguan::club {

struct ServerConfig {
    net::Address socket;
    std::string folder;
    std::string guest_account;  // may name guests, as the owner may; can be empty
    std::size_t searches = 1;   // how many games the computer thinks about at once
    Limits limits;
    std::function<void(const Message&)> report = [](const Message& /*trouble*/) {};  // for the owner's log
};

class Server {
public:
    static Result<std::unique_ptr<Server>> start(EventLoop& loop, Catalog catalog, ServerConfig config);
    Server(EventLoop& loop, Catalog catalog, ServerConfig config, Store store);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    // Stores the clocks as they stand, and tells everybody to come back later.
    Result<void> stop();

private:
    using Instant = std::chrono::steady_clock::time_point;
    using Handler = Result<void> (Server::*)(Peer& peer, FieldReader& line);

    // server.cpp
    Result<void> load();
    void on_line(Peer& peer, FieldReader& line);
    Result<void> greet(Peer& peer, FieldReader& line);
    void welcome(Peer& peer);
    void on_leave(Peer& peer);
    void settle();
    void commit();
    void set_timer();
    void await_comeback();
    Duration uptime() const;
    Member& member_named(const std::string& name);
    Result<Member*> find_member(const std::string& name);
    void tell(const std::string& member, std::string_view lines);

    // server_lobby.cpp
    Result<void> on_seek(Peer& peer, FieldReader& line);
    Result<void> on_take(Peer& peer, FieldReader& line);
    Result<void> on_withdraw(Peer& peer, FieldReader& line);
    Result<void> on_say(Peer& peer, FieldReader& line);
    Result<void> on_who(Peer& peer, FieldReader& line);
    Result<void> on_games(Peer& peer, FieldReader& line);
    Result<void> on_ladder(Peer& peer, FieldReader& line);
    Result<void> on_history(Peer& peer, FieldReader& line);
    Result<void> check_places(Seek& seek, Member& seeker);
    Result<void> check_room(const Member& member, const std::vector<Place>& places) const;
    Result<void> check_post(Member& member) const;
    Result<void> post_chat(Member& member, std::string_view text, std::vector<ChatMessage>& chat) const;
    Result<void> post_or_start(const Seek& seek);
    void remove_seek(Number number, const Message& why);
    void withdraw(Seek seek, const std::string& member);
    void withdraw_absent();
    void lists_changed();

    // server_games.cpp
    Result<void> on_open(Peer& peer, FieldReader& line);
    Result<void> on_close(Peer& peer, FieldReader& line);
    Result<void> on_play(Peer& peer, FieldReader& line);
    Result<HostedGame*> start_game(Number number, const Terms& terms, std::vector<Place> players);
    HostedGame& host(HostedGame game);
    void show(Peer& peer, HostedGame& game, const SessionEvent& event);
    void close_game(Peer& peer);
    Result<void> carry_out(HostedGame& game, const Request& request);
    Result<void> start_rematch(HostedGame& game, const SessionEvent& event);
    void publish(HostedGame& game, const SessionEvent& event);
    void finish(HostedGame& game);
    void set_paused(HostedGame& game, bool paused);
    void schedule(HostedGame& game);
    void check_flags();
    void start_searches();
    void take_answer(Number number, Seat seat, std::uint64_t version, const Result<Analysis>& analysis);

    // server_owner.cpp
    Result<void> on_members(Peer& peer, FieldReader& line);
    Result<void> on_folder(Peer& peer, FieldReader& line);
    Result<void> on_sanction(Peer& peer, FieldReader& line);

    EventLoop& loop_;
    Catalog catalog_;
    ServerConfig config_;
    Store store_;
    Message store_trouble_;  // while it is set, nobody is let in

    Duration earlier_uptime_{0};
    Instant started_ = std::chrono::steady_clock::now();
    Instant committed_ = started_;
    Number last_number_ = 0;

    std::map<std::string, Member> members_;
    std::set<Peer*> peers_;  // those that have been admitted
    std::map<Number, Seek> seeks_;
    std::vector<ChatMessage> chat_;
    std::map<Number, HostedGame> games_;  // the unfinished ones, and those that somebody still looks at
    std::set<Number> to_unload_;
    std::set<std::pair<Instant, Number>> flags_due_;

    // The answers to `who` and `games` are made once for all who ask, and those are told when they change.
    std::optional<std::string> who_list_;
    std::optional<std::string> games_list_;
    std::set<Peer*> list_readers_;

    std::deque<Number> awaiting_engine_;
    std::map<Number, EngineRunner> searches_;
    EventLoop::Subscription timer_;
    EventLoop::Subscription comeback_;
    std::optional<Gateway> gateway_;
};

}  // namespace qiguan::club
