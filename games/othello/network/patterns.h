// The network's inputs: patterns of squares, applied to each edge and each corner. A pattern's contents form
// an index, which selects a row of weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "games/othello/rules/board.h"
#include "search/cpu.h"

namespace qiguan::othello {

enum class Region : std::uint8_t { edge, corner };
inline constexpr int region_count = 2;
inline constexpr int rotations = 4;  // of the board

struct Pattern {
    Region region;
    std::string_view squares;  // on the top edge or at a1, and symmetric there
};

// Patterns of discs, with a base-3 digit for each square: 0 if it is empty, 1 if own and 2 if the enemy's.
inline constexpr std::array<Pattern, 8> disc_patterns{{
    {Region::edge, "a1b1c1d1e1f1g1h1b2g2"},
    {Region::edge, "b1c1d1e1f1g1c2d2e2f2"},
    {Region::edge, "a2b2c2d2e2f2g2h2"},
    {Region::edge, "a3b3c3d3e3f3g3h3"},
    {Region::corner, "a1b1c1a2b2c2a3b3c3"},
    {Region::corner, "a1b1c1d1a2b2c2a3b3a4"},
    {Region::corner, "a1b1a2b2c3d4e5f6g7h8"},
    {Region::corner, "c2d2b3c3d3b4c4d4d1a4"},
}};

// Patterns of legal moves, with a bit for each square. Each is applied once for each side.
inline constexpr std::array<Pattern, 2> move_patterns{{
    {Region::edge, "a1b1c1d1e1f1g1h1d2e2"},
    {Region::corner, "a1b1c1d1a2b2c2a3b3a4"},
}};

// A pattern, and the rows of weights that belong to it.
struct Block {
    Pattern pattern;
    int base;
    int first_row;
    int rows;
};

// The disc patterns, then the move patterns of the side to move, then those of its enemy.
inline constexpr auto blocks = [] {
    std::array<Block, disc_patterns.size() + 2 * move_patterns.size()> table{};
    for (std::size_t index = 0; index < table.size(); ++index) {
        Block& block = table[index];
        block = index < disc_patterns.size()
                    ? Block{disc_patterns[index], 3, 0, 1}
                    : Block{move_patterns[(index - disc_patterns.size()) % move_patterns.size()], 2, 0, 1};
        if (index > 0) block.first_row = table[index - 1].first_row + table[index - 1].rows;
        for (std::size_t digit = 0; digit < block.pattern.squares.size() / 2; ++digit)
            block.rows *= block.base;
    }
    return table;
}();
inline constexpr int block_count = blocks.size();

// The index of each block in each rotation of the board, at `block * rotations + rotation`.
using PatternIndices = std::array<std::uint16_t, blocks.size() * rotations>;

// A pattern's index is a sum over its squares, so all indices are sums of one table entry for each row of the
// board.
struct PatternIndexer {
    template <std::size_t Patterns>
    using Table = std::array<std::array<std::array<std::uint16_t, Patterns * rotations>, 256>, board_side>;

    PatternIndexer();

    template <class Cpu>
    PatternIndices indices(const Board& board, Bitboard own_moves, Bitboard enemy_moves) const {
        constexpr int disc_lanes = disc_patterns.size() * rotations;
        PatternIndices all;
#pragma GCC unroll 4
        for (int lane = 0; lane < disc_lanes; lane += Cpu::vector_bytes / 2)
            sum<Cpu>(&all[lane], discs, lane, board.enemy, board.own);
        sum<search::Portable>(&all[disc_lanes], moves, 0, own_moves);
        sum<search::Portable>(&all[disc_lanes + move_patterns.size() * rotations], moves, 0, enemy_moves);
        return all;
    }

    alignas(64) Table<disc_patterns.size()> discs{};
    alignas(64) Table<move_patterns.size()> moves{};

private:
    // Writes one vector of indices. Of two sets of squares, the first counts double.
    template <class Cpu>
    static void sum(std::uint16_t* indices, const auto& table, int lane, auto... sets) {
        using Lanes = search::Vector<std::uint16_t, Cpu>;
        Lanes total{};
#pragma GCC unroll 2
        for (const Bitboard squares : {sets...}) {
            total += total;
#pragma GCC unroll 8
            for (int row = 0; row < board_side; ++row)
                total += reinterpret_cast<const Lanes&>(table[row][squares >> row * board_side & 0xff][lane]);
        }
        std::memcpy(indices, &total, sizeof total);
    }
};

// Every region also gets three global features: the phase with its parity, and each side's mobility.
inline constexpr int largest_mobility = 15;
inline constexpr int phase_rows = (square_count + 1) * (rotations + 1);
inline constexpr int mobility_rows = (largest_mobility + 1) * (largest_mobility + 1);
inline constexpr int global_rows = phase_rows + 2 * mobility_rows;
inline constexpr int first_global_row = blocks.back().first_row + blocks.back().rows;
inline constexpr int row_count = first_global_row + region_count * global_rows;

// The rows for an edge. Those for a corner are `global_rows` further on.
[[gnu::always_inline]] inline std::array<int, 3> global_rows_of(const Board& board, Bitboard own_moves,
                                                                Bitboard enemy_moves) {
    const Bitboard empty = board.empty();
    int odd_quadrants = 0;
#pragma GCC unroll 4
    for (const Square corner : {square_at(0, 0), square_at(7, 0), square_at(0, 7), square_at(7, 7)})
        odd_quadrants += count(empty & quadrant_of(corner)) % 2;
    const Bitboard harmless = ~around(empty & corners) | corners;
    const auto mobility = [&](Bitboard moves) {
        return std::min(count(moves), largest_mobility) * (largest_mobility + 1) +
               std::min(count(moves & harmless), largest_mobility);
    };
    return {first_global_row + count(empty) * (rotations + 1) + odd_quadrants,
            first_global_row + phase_rows + mobility(own_moves),
            first_global_row + phase_rows + mobility_rows + mobility(enemy_moves)};
}

// For each row, the lower of itself and its mirror image. The two share their weights, so only that one is
// trained and stored.
std::vector<std::int32_t> canonical_rows();

}  // namespace qiguan::othello
