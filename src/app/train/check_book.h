// Makes a book: the masters' commonest moves, without those that the default engine finds fault with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::app {

struct BookSize {
    std::size_t positions;  // how many are searched from each start, the commonest first
    std::uint64_t nodes;    // for each of them
    std::vector<Setup> starts;
};

// Takes and returns a table in the format of core/openings/opening_table.h, and prints what it left out.
Result<std::string> check_book(const GameKind& kind, std::string_view statistics, const BookSize& size);

}  // namespace qiguan::app
