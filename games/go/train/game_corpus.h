// Recorded games to take positions from, less those that the engine is tested on.
#pragma once

#include <deque>
#include <set>
#include <string>

#include "core/base/random.h"
#include "games/go/rules/position.h"

namespace qiguan::go::train {

class Archive {
public:
    // Both take the bytes of an SGF collection.
    void add(std::string bytes);
    void leave_out(std::string_view bytes);

    std::size_t size() const { return games_.size(); }
    // After a share of a random game's moves. Nothing if that game is left out, or cannot be replayed.
    std::optional<Position> position(Random& random, double share) const;

private:
    std::deque<std::string> texts_;
    std::vector<std::string_view> games_;
    std::set<std::uint64_t> left_out_;
};

}  // namespace qiguan::go::train
