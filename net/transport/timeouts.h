// How long a link waits for things. Tests shorten these.
#pragma once

#include <chrono>

namespace qiguan::net {

using Duration = std::chrono::milliseconds;

struct Timeouts {
    Duration heartbeat{3'000};   // the longest that an end stays quiet
    Duration silence{12'000};    // after which a link is dead
    Duration greeting{10'000};   // for a caller to say what it wants
    Duration retry{1'000};       // between attempts to reconnect
    Duration wrong_code{2'000};  // during which no further code is looked at
    Duration second{1'000};      // the span over which chat and floods are counted
};

}  // namespace qiguan::net
