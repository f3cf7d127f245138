// How long a link waits for things. Tests shorten these.
#pragma once

#include <chrono>

namespace qiguan::net {

using Duration = std::chrono::milliseconds;

struct Timeouts {
    Duration heartbeat{3'000};   // the longest gap between two messages sent
    Duration silence{12'000};    // without a message received, after which a link is dead
    Duration greeting{10'000};   // for a new connection to finish its handshake
    Duration retry{1'000};       // between attempts to reconnect
    Duration wrong_code{2'000};  // after a wrong code, before the next is checked
    Duration reveal{10'000};     // for the partner's secrets, before a result is shown without them
    Duration grace{60'000};      // that a player may keep the other waiting in a game, beyond their clock
    Duration second{1'000};      // the span over which chat and floods are counted
};

}  // namespace qiguan::net
