// A club and its members on one event loop. The members are guests, so that one account can be many.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "net/club/club_session.h"
#include "net/club/server.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

struct ClubMember {
    std::unique_ptr<club::Client> client;
    std::unique_ptr<club::ClubSession> game;
    std::vector<SessionEvent> events;

    const SeatView& view() const { return game->view(); }
    template <class Value>
    std::vector<Value> list(std::string request) const {
        return club::values_in<Value>(must(client->call(std::move(request))));
    }
};

// A connection that sends what it likes, and keeps every byte that it gets.
class RawConnection {
public:
    RawConnection(EventLoop& loop, const net::Address& address);

    void send(std::string_view bytes) const;
    void start_reading();
    bool has_heard(std::string_view text) const { return heard.find(text) != std::string::npos; }
    // The reason that the club gave for hanging up, in English.
    std::string farewell() const;

    std::string heard;
    bool ended = false;

private:
    EventLoop& loop_;
    Descriptor socket_;
    EventLoop::Subscription readable_;
};

// Its games are the real ones, and Nim for two and for four.
struct TestClub {
    TestClub();

    // Without `Server::stop` this is a kill.
    void restart();
    void wait_until(const std::function<bool()>& done);
    void wait(club::Duration time);

    // With an empty name it is the owner.
    ClubMember& enter(const std::string& name);
    RawConnection& connect(std::string_view bytes);
    Result<club::Number> seek(ClubMember& member, club::Terms terms, std::vector<club::Place> others = {{}});
    void open(ClubMember& member, club::Number number) const;
    // The first takes the first seat. All have the game open.
    club::Number start(const std::vector<ClubMember*>& players, club::Terms terms);
    // Returns the refusal, or "accepted", once everybody has heard of it.
    std::string request(ClubMember& member, Request::Verb verb, const std::string& text = "");
    void play(ClubMember& member, const std::string& text) {
        REQUIRE(request(member, Request::Verb::act, text) == "accepted");
    }
    // Returns when every connected member has read all that the club has sent.
    void catch_up();

    EventLoop loop;
    TemporaryFolder folder;
    Catalog games;
    club::ServerConfig config;
    std::unique_ptr<club::Server> server;
    std::deque<ClubMember> members;
    std::deque<RawConnection> connections;
};

club::Place invited(const ClubMember& member);
inline const club::Place computer_place{club::Place::Kind::computer, "", lowest_level};

}  // namespace qiguan::testing
