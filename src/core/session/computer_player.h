// The computer in one seat: it thinks on that seat's copy of the game, and makes requests like anyone else.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "core/session/engine_runner.h"
#include "core/session/resignation.h"
#include "core/session/session.h"

namespace qiguan {

class ComputerPlayer {
public:
    struct Hooks {
        std::function<int()> threads;  // asked before each search
        std::function<void(const Message&)> on_trouble;
    };

    // It waits until `pace` has passed before it moves, so that a person can follow.
    ComputerPlayer(EventLoop& loop, Session& session, Seat seat, std::unique_ptr<Engine> engine,
                   Milliseconds pace, Hooks hooks);

    // Answers an offer, and starts to think if it may act, or to ponder if a person may.
    void take_turn();
    // The position has changed under it.
    void cancel_search();
    void move_now();

    bool busy() const { return runner_.busy() || decided_; }
    const Analysis& latest() const { return runner_.latest(); }
    // Its latest opinion was of a position that has been taken back.
    void forget_opinion() {
        runner_.forget();
        resign_policy_.forget_moves();
    }

private:
    void move_if_due();

    EventLoop& loop_;
    Session& session_;
    Seat seat_;
    Milliseconds pace_;
    Hooks hooks_;
    EngineRunner runner_;
    ResignPolicy resign_policy_;
    std::optional<Request> decided_;
    EventLoop::Subscription pause_;
};

// The same for the same position of the same match, whatever notes were made on the way.
std::uint64_t seed_for_turn(const MatchState& match);
// For the computer in the view's seat: its level or move time, within its clock.
SearchLimits limits_for_turn(const SeatView& match, int threads = 1);
// Whether the computer accepts a draw, by its latest search.
bool takes_draw(const Analysis& opinion, int moves);
// For Status::needs_proposal. A level and not a time, so that a seed repeats the proposal.
inline constexpr int proposal_level = 8;

}  // namespace qiguan
