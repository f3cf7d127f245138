#include "core/openings/opening_table.h"

#include <algorithm>
#include <cstddef>
#include <ranges>

#include "core/base/big_endian.h"

namespace qiguan {
namespace {

// A row: the hash's upper bytes, the ply, the move, and the first side's wins, the draws and the second's
// wins.
constexpr int hash_bytes = 6;
constexpr int ply_bytes = 1;
constexpr int move_bytes = 2;
constexpr int count_bytes = 3;
constexpr std::size_t table_row_bytes = hash_bytes + ply_bytes + move_bytes + 3 * count_bytes;

std::uint64_t stored_hash(std::uint64_t hash) {
    return hash >> 8 * (sizeof hash - hash_bytes);
}

}  // namespace

TablePosition find_in_table(std::string_view table, std::uint64_t hash) {
    const auto row_at = [table](std::size_t index) { return table.substr(index * table_row_bytes); };
    const auto hash_at = [&](std::size_t index) {
        std::string_view row = row_at(index);
        return take_big_endian(row, hash_bytes);
    };
    const auto indexes = std::views::iota(0U, static_cast<unsigned>(table.size() / table_row_bytes));
    TablePosition position;
    for (auto index = std::ranges::lower_bound(indexes, stored_hash(hash), {}, hash_at);
         index != indexes.end() && hash_at(*index) == stored_hash(hash); ++index) {
        std::string_view row = row_at(*index).substr(hash_bytes);
        position.ply = static_cast<int>(take_big_endian(row, ply_bytes));
        auto& [move, tally] = position.moves.emplace_back();
        move = take_big_endian(row, move_bytes);
        for (std::uint32_t* count : {&tally.first_wins, &tally.draws, &tally.second_wins})
            tally.games += * count = take_big_endian(row, count_bytes);
    }
    return position;
}

std::string write_table(const std::map<std::uint64_t, TablePosition>& positions) {
    std::string table;
    for (const auto& [hash, position] : positions)
        for (const auto& [move, tally] : position.moves) {
            append_big_endian(table, stored_hash(hash), hash_bytes);
            append_big_endian(table, position.ply, ply_bytes);
            append_big_endian(table, move, move_bytes);
            for (const std::uint32_t count : {tally.first_wins, tally.draws, tally.second_wins})
                append_big_endian(table, count, count_bytes);
        }
    return table;
}

}  // namespace qiguan
