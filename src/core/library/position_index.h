// Finds the library's games that reached a position. Every position of every main line is indexed.
//
// A row for each position would make every import rewrite pages all over a huge B-tree. So eight-byte entries
// are packed into blocks, by the top bits of their hash and by runs of game ids. An import only appends to
// the newest blocks, and a query reads one block from each run.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/openings/main_line.h"
#include "core/storage/database.h"

namespace qiguan {

struct PositionHit {
    std::int64_t game = 0;
    MoveCode move = no_move;
    Winner winner = Winner::unknown;
};

// The entries of one transaction.
class PositionBatch {
public:
    void add(std::int64_t game, Winner winner, std::span<const KeyedMove> positions);
    Result<void> write(Database& database) const;

private:
    std::map<std::int64_t, std::string> blocks_;
};

// In the order of the games' ids. A game that made different moves there has a hit for each.
Result<std::vector<PositionHit>> find_position(Database& database, std::uint64_t hash);

}  // namespace qiguan
