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

#include "games/catalog.h"
#include "net/session/connect.h"
#include "net/session/link_state.h"
#include "tests/net/relay.h"
#include "tests/net/scripted_peer.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

using namespace std::chrono_literals;
using Verb = Request::Verb;
using LinkState = LinkStatus::State;

// Reconnects at once, and keeps the real limits on chat and floods.
inline constexpr net::Timeouts prompt_timings{.retry = 0ms};

inline const std::string link_code = "green tea";

// Runs the loop until the condition holds, or fails the test.
void run_until(EventLoop& loop, const std::string& what, const std::function<bool()>& condition);
net::HostedGame start_of(const std::string& game, const MatchConfig& config = {},
                         std::string_view moves = {});
// Sends bytes to a host with no handshake, and gives all that it says before it hangs up.
std::string answer_to_bytes(EventLoop& loop, const net::Address& host, const std::string& bytes);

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
    // Whether any event has had these words.
    bool was_told(std::string_view words) const;
    // The open actions of the log, with spaces between them.
    std::string moves() const;
    std::string saved_text() const;
    net::SavedLink saved_link() const;
};

struct LinkedPair {
    struct Plan {
        Seat host_seat = Seat::first;
        net::Timeouts timeouts = prompt_timings;
        bool saves = false;
        std::uint64_t seed = 1;
        const Catalog* guest_catalog = &catalog();
    };

    LinkedPair(const net::HostedGame& start, const Plan& plan);
    explicit LinkedPair(const std::string& game, const MatchConfig& config = {})
        : LinkedPair(start_of(game, config), Plan{}) {}

    void until(const std::string& what, const std::function<bool()>& condition);
    void wait(Milliseconds time);
    // Until both are connected and nothing more is on its way.
    void settle();
    void does(const End& end, Verb verb, const std::string& text = "");
    const End& to_move() const { return host.match().status().may_act[host.seat()] ? host : guest; }
    const End& other_than(const End& end) const { return &end == &host ? guest : host; }
    // Plays a move, and gives the number of one-way trips before both ends had it.
    int trips_for(const std::string& move);
    // Each move is made by whoever's turn it is.
    void play(std::string_view moves);
    // Drops an end without a word, and gives the path of its save.
    static std::string kill(End& end);
    void resume(End& end, const std::string& path);
    // Kills an end, and connects a script with its key. If `in_step`, the script first agrees with the other
    // end's `sync`.
    std::unique_ptr<ScriptedPeer> impersonate(End& end, bool in_step = true);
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
