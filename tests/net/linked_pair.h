// A host and a guest in one event loop, with real sockets and a relay between them.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/session/connect.h"
#include "tests/net/relay.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

using namespace std::chrono_literals;
using Verb = Request::Verb;
using LinkState = LinkStatus::State;

// Reconnects at once, and keeps the real limits on chat and floods.
inline constexpr net::Timeouts prompt_timings{.retry = 0ms};

// Runs the loop until the condition holds, or fails the test.
void run_until(EventLoop& loop, const std::string& what, const std::function<bool()>& condition);
net::HostedGame start_of(const std::string& game, const MatchConfig& config = {},
                         std::string_view moves = {});

struct End {
    std::unique_ptr<Session> session;
    std::vector<SessionEvent> event;
    std::function<void(const SessionEvent&)> also_tell;

    void seat_at(std::unique_ptr<Session> new_session);
    const SeatView& match() const { return session->view(); }
    Seat seat() const;
    LinkState state() const { return session->link()->state; }
    std::string trouble() const { return session->link()->trouble.english(); }
    Result<void> request(Verb verb, const std::string& text = "") const;
    int count(SessionEvent::Kind kind) const;
    // The open actions of the log, with spaces between them.
    std::string moves() const;
    std::string saved_text() const;
};

struct LinkedPair {
    struct Plan {
        Seat host_seat = Seat::first;
        net::Timeouts timeouts = prompt_timings;
        bool saves = false;
        std::uint64_t seed = 1;
    };

    LinkedPair(const net::HostedGame& start, const Plan& plan);
    explicit LinkedPair(const std::string& game, const MatchConfig& config = {})
        : LinkedPair(start_of(game, config), Plan{}) {}

    void until(const std::string& what, const std::function<bool()>& condition);
    // Until both are connected and nothing more is on its way.
    void settle();
    void does(const End& end, Verb verb, const std::string& text = "");
    // Each move is made by whoever's turn it is.
    void play(std::string_view moves);
    // Drops an end without a word, and gives the path of its save.
    static std::string kill(End& end);
    void resume(End& end, const std::string& path);
    // What a save would give, if it were opened.
    std::unique_ptr<Session> reopened(const std::string& save);
    void check_equal() const;

    // Hundreds of saves a second would otherwise each wait for the disk.
    ScopedVariable in_memory{"TMPDIR", access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp"};
    TemporaryFolder folder;
    ScopedVariable data_home{"XDG_DATA_HOME", folder.path()};
    ScopedVariable room{"QIGUAN_ROOM", "test-" + std::to_string(getpid())};
    EventLoop loop;
    net::Timeouts timeouts;
    net::Address address;
    std::optional<Relay> relay;
    End host;
    End guest;
};

}  // namespace qiguan::testing
