#include "core/match/match_config.h"

namespace qiguan {

std::vector<Seat> seats_of(const GameKind& kind, const MatchConfig& config, PlayerType type) {
    std::vector<Seat> found;
    for (const Seat seat : kind.seats())
        if (config.players[seat].type == type) found.push_back(seat);
    return found;
}

std::optional<Seat> lone_human(const GameKind& kind, const MatchConfig& config) {
    const std::vector<Seat> people = seats_of(kind, config, PlayerType::human);
    return people.size() == 1 ? std::optional(people.front()) : std::nullopt;
}

}  // namespace qiguan
