// How long a link waits for things. Tests shorten these.
#pragma once

#include <chrono>

namespace qiguan::net {

using Duration = std::chrono::milliseconds;

struct Timeouts {
    Duration heartbeat{3'000};   // the longest gap between two messages sent
    Duration silence{12'000};    // without a message received, after which a link is dead
    Duration greeting{10'000};   // for a new connection to send its first message
    Duration retry{1'000};       // between attempts to reconnect
    Duration wrong_code{2'000};  // after a wrong code, before the next is checked
    Duration second{1'000};      // the span over which chat and floods are counted
};

}  // namespace qiguan::net
