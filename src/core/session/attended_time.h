// A local clock charges only the time in which its player was there. A suspended program, a frozen terminal
// and a connection that has dropped cost nothing.
#pragma once

#include <chrono>
#include <functional>

#include "core/game/engine.h"

namespace qiguan {

using Instant = std::chrono::steady_clock::time_point;

struct Presence {
    Instant last_seen;  // the latest sign of life from the player's terminal
    bool away = false;  // known to have been cut off since then
};
// Called at every tick while a person's clock runs.
using PresenceCheck = std::function<Presence()>;

class AttendedTime {
public:
    // How often `update` must be called. A longer gap means that the program itself was stopped.
    static constexpr Milliseconds tick{500};

    AttendedTime(Milliseconds left, Instant now) : left_(left), charged_until_(now), updated_(now) {}

    void update(Instant now, Presence presence);
    // What was left at the last sign of life. The flag falls only when this is zero.
    Milliseconds confirmed() const;
    // What is left if the player is still there.
    Milliseconds shown() const;

private:
    Instant::duration left_;
    Instant charged_until_;
    Instant updated_;
};

}  // namespace qiguan
