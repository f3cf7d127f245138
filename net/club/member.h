// A member as the running club knows them, and their ratings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "net/club/gateway.h"
#include "net/club/store.h"
#include "net/protocol/rate_limit.h"

namespace qiguan::club {

struct Member : StoredMember {
    Member(StoredMember stored, const Limits& limits)
        : StoredMember(std::move(stored)),
          requests(limits.requests, limits.second),
          lookups(limits.lookups, limits.second),
          posts(limits.posts, limits.post_span) {}

    // Its deviation has grown since their last game.
    Rating rating(const std::string& game) const;
    // The same, as it is shown.
    int points(const std::string& game) const;

    std::vector<Peer*> peers;
    std::set<Number> games;  // the unfinished ones
    net::RateLimit requests;
    net::RateLimit lookups;
    net::RateLimit posts;
};

// Rates one game as a period of its own. Each player meets the average of the other team.
void rate_players(const GameKind& kind, const PerSeat<Member*>& players, const Outcome& outcome);

// A guest's name with its mark, if the name is fit to be one.
Result<std::string> guest_name(std::string_view name);
// "2027-01-31", here and now.
std::string local_date();

}  // namespace qiguan::club
