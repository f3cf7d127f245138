// One game that the club referees: the whole match, and what each player or spectator may be told of it.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/match/match.h"
#include "core/session/resignation.h"
#include "net/club/gateway.h"
#include "net/club/store.h"

namespace qiguan::club {

class HostedGame {
public:
    // A new game, or one from the store. Its clocks stand until it is unpaused. Times are the club's uptime.
    static Result<HostedGame> open(const Catalog& catalog, StoredGame stored, Duration now,
                                   const Limits& limits);

    Number number() const { return summary_.number; }
    const Match& match() const { return match_; }
    const Terms& terms() const { return summary_.terms; }
    const std::vector<Place>& players() const { return summary_.players; }
    std::optional<Seat> seat_of(const std::string& member) const { return summary_.seat_of(member); }
    GameSummary summary() const;
    GameState state(Duration now) const;
    // Changes whenever the position does.
    std::uint64_t version() const { return version_; }

    // Anything but chat. For `restarted`, the caller starts the next game.
    Result<SessionEvent> request(const Request& request, Duration now);
    // How long until the running clock, or the wait for the first move, runs out.
    std::optional<Duration> until_flag(Duration now) const;
    // If that time has passed, the late player gives up.
    std::optional<SessionEvent> check_flag(Duration now);
    bool paused() const { return paused_; }
    void set_paused(bool paused);
    // The one that the summary shows.
    void set_rating(Seat seat, int points) {
        summary_.players[static_cast<std::size_t>(seat)].strength = points;
    }

    // The seat for which the club's engine must act: the computer's, or anyone's when a proposal is due.
    std::optional<Seat> engine_turn() const;
    // What the computer says to the offer, if no member is on its team.
    std::optional<Request> computer_answer() const;
    // What that seat does after its search.
    Request engine_request(Seat seat, const Analysis& analysis);

    // Queues whatever the event changed.
    void save(Store& store, const SessionEvent& event, Duration now);
    // These two give lines for the wire. Without a seat they are a spectator's.
    std::string whole_story(std::optional<Seat> seat) const;
    std::string latest_entry(std::optional<Seat> seat) const;
    bool latest_is_note(Seat seat) const { return match_.view(seat).log().back().entry().is_note; }

    // The server's.
    std::vector<Peer*> viewers;
    std::vector<ChatMessage> chat;
    std::optional<std::chrono::steady_clock::time_point> flag_due;

private:
    HostedGame(GameSummary summary, Match match) : summary_(std::move(summary)), match_(std::move(match)) {}

    bool is_computer(Seat seat) const;
    Result<SessionEvent> play(const Request& request, Duration now);
    Result<SessionEvent> claim_win(Seat seat, Duration now);
    SessionEvent run_out_of_time(Seat seat, Duration now);
    std::optional<Duration> patience(Duration now) const;
    Duration longest_stall() const;

    GameSummary summary_;
    Match match_;
    Limits limits_;
    bool hints_ = false;
    bool paused_ = true;
    Duration moved_at_{0};
    std::uint64_t version_ = 0;
    std::size_t stored_entries_ = 0;
    PerSeat<Analysis> opinions_;
    PerSeat<ResignPolicy> resign_policies_;
};

// Once a game is over, everybody may know all of it but the other seats' notes.
std::string finished_story(const StoredGame& game, std::optional<Seat> seat);

}  // namespace qiguan::club
