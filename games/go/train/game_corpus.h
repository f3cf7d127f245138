// Recorded games to sample positions from, excluding those of the test set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "games/go/rules/position.h"

namespace qiguan::go::train {

class GameCorpus {
public:
    // Both are SGF collections.
    GameCorpus(std::string records, std::string_view excluded);
    GameCorpus(const GameCorpus&) = delete;

    std::size_t size() const { return games_.size(); }
    // The position after `share` of a random game's moves. Empty if that game is excluded or cannot be
    // replayed.
    std::optional<Position> position(Random& random, double share) const;

private:
    std::string text_;
    std::vector<std::string_view> games_;
    std::set<std::uint64_t> excluded_;
};

}  // namespace qiguan::go::train
