// The networks that a player may download, and which of them suits this machine.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game_kind.h"
#include "core/os/download.h"

namespace qiguan::tui {

struct PublishedNetwork {
    std::string name;
    Message help;
    PinnedFile file;
    double visits_per_second = 0;  // on the usual board, at a `machine_speed` of 1

    // Its folder in the address is replaced by $QIGUAN_MIRROR, if that is set.
    PinnedFile source() const;
    // Where it is kept once it is downloaded.
    std::string path() const;
    bool is_too_slow(double speed) const;
};

// Those that a setting can name, the weakest first. Most settings have none.
std::vector<PublishedNetwork> published_networks(std::string_view setting);

// How many modest cores (see SearchLimits::time_in_nodes) the threads are worth, by timing a short search of
// the game's default engine with its built-in network.
std::optional<double> machine_speed(const GameKind& kind, int threads, const std::stop_token& stop);

// The strongest that is not too slow. Null if all are.
const PublishedNetwork* suggested_network(const std::vector<PublishedNetwork>& networks, double speed);

}  // namespace qiguan::tui
