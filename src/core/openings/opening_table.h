// The format of the built-in opening statistics and books: a row for each move of each position. The rows
// have one width and are sorted, so a table is searched where it lies and needs no loading.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/openings/explorer.h"

namespace qiguan {

// Only games with a result are counted.
struct TablePosition {
    std::vector<CountedMove> moves;
    int ply = 0;  // in a book: the number of moves that lead to it

    bool operator==(const TablePosition&) const = default;
};

// Without moves if the table lacks the position.
TablePosition find_in_table(std::string_view table, std::uint64_t hash);
std::string write_table(const std::map<std::uint64_t, TablePosition>& positions);

}  // namespace qiguan
