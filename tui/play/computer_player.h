// The computer in one seat: it thinks on that seat's copy of the game, and makes requests like anyone else.
#pragma once

#include "core/session/engine_runner.h"
#include "core/session/session.h"
#include "tui/context.h"

namespace qiguan::tui {

class ComputerPlayer {
public:
    // It waits until `pace` has passed before it moves, so that a person can follow.
    ComputerPlayer(const Context& context, Session& session, Seat seat, Milliseconds pace,
                   std::function<void(const Message&)> on_trouble);

    // Answers an offer, and starts to think if it may act.
    void take_turn();
    // The position has changed under it.
    void drop_thought();
    void move_now();

    bool busy() const { return runner_.busy() || decided_; }
    const Analysis& latest() const { return runner_.latest(); }

private:
    SearchLimits limits() const;
    bool wants_draw() const;
    void move_if_due();

    const Context& context_;
    Session& session_;
    Seat seat_;
    Milliseconds pace_;
    std::function<void(const Message&)> on_trouble_;
    EngineRunner runner_;
    std::optional<Request> decided_;
    EventLoop::Subscription pause_;
};

// The named engine, with the settings' options. The default stands in for one that is not known.
std::unique_ptr<Engine> make_engine(const Context& context, const GameKind& kind, std::string_view id = {});
// The same for the same position of the same match, whatever notes were made on the way.
std::uint64_t seed_for_turn(const Match& match);

}  // namespace qiguan::tui
