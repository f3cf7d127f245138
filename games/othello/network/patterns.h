// The network's inputs: patterns of squares, applied to each edge and each corner. A pattern's contents form
// an index, which selects a row of weights.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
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
inline constexpr int disc_base = 3;
inline constexpr std::array<Pattern, 12> disc_patterns{{
    {Region::edge, "a1b1c1d1e1f1g1h1b2g2"},
    {Region::edge, "b1c1d1e1f1g1c2d2e2f2"},
    {Region::edge, "a2b2c2d2e2f2g2h2"},
    {Region::edge, "a3b3c3d3e3f3g3h3"},
    {Region::edge, "a4b4c4d4e4f4g4h4"},
    {Region::corner, "a1b1c1a2b2c2a3b3c3"},
    {Region::corner, "a1b1c1d1a2b2c2a3b3a4"},
    {Region::corner, "d1c2b3a4d2c3b4d3c4"},
    {Region::corner, "a1b2c3d4e5f6g7h8"},
    {Region::corner, "g1f2e3d4c5b6a7"},
    {Region::corner, "f1e2d3c4b5a6"},
    {Region::corner, "e1d2c3b4a5b2"},
}};

// Patterns of legal moves, with a base-5 digit for each square: 0 if neither side may play there, 1 if only
// the side to move may, 2 if only its enemy may, 3 if both may, and 4 if it is taken.
inline constexpr int move_base = 5;
inline constexpr std::array<Pattern, 4> move_patterns{{
    {Region::edge, "b1c1d1e1f1g1"},
    {Region::edge, "c2d2e2f2d3e3"},
    {Region::corner, "a1b1c1a2b2a3"},
    {Region::corner, "d1c2b3a4b2c3"},
}};

// A pattern, and the rows of weights that belong to it.
struct Block {
    Pattern pattern;
    int base;
    int first_row;
    int rows;
};

// The disc patterns, then the move patterns.
inline constexpr auto blocks = [] {
    std::array<Block, disc_patterns.size() + move_patterns.size()> table{};
    for (std::size_t index = 0; index < table.size(); ++index) {
        Block& block = table[index];
        block = index < disc_patterns.size()
                    ? Block{disc_patterns[index], disc_base, 0, 1}
                    : Block{move_patterns[index - disc_patterns.size()], move_base, 0, 1};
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
class PatternIndexer {
public:
    PatternIndexer();

    template <class Cpu>
    PatternIndices indices(const Board& board, Bitboard own_moves, Bitboard enemy_moves) const {
        PatternIndices all;
        sum<Cpu>(&all[0], discs_, board.enemy, board.own);
        sum<Cpu>(&all[disc_patterns.size() * rotations], moves_, ~board.empty(), enemy_moves, own_moves);
        return all;
    }

private:
    // An entry's size is rounded up to a power of two, which makes it quicker to find.
    template <std::size_t Lanes>
    struct alignas(std::bit_ceil(Lanes * sizeof(std::uint16_t))) Entry : std::array<std::uint16_t, Lanes> {};
    template <std::size_t Lanes>
    using Table = std::array<std::array<Entry<Lanes>, 256>, board_side>;

    // Each set of squares counts twice as much as the next.
    template <class Cpu, std::size_t Lanes>
    static void sum(std::uint16_t* indices, const Table<Lanes>& table, auto... sets) {
        using Shorts = search::Vector<std::uint16_t, Cpu>;
        constexpr std::size_t vectors = Lanes * sizeof(std::uint16_t) / sizeof(Shorts);
        Shorts totals[vectors]{};
#pragma GCC unroll 3
        for (const Bitboard squares : {sets...}) {
#pragma GCC unroll 6
            for (Shorts& total : totals) total += total;
#pragma GCC unroll 8
            for (int row = 0; row < board_side; ++row) {
                const auto* entry =
                    reinterpret_cast<const Shorts*>(&table[row][squares >> row * board_side & 0xff]);
#pragma GCC unroll 6
                for (std::size_t vector = 0; vector < vectors; ++vector) totals[vector] += entry[vector];
            }
        }
#pragma GCC unroll 6
        for (std::size_t vector = 0; vector < vectors; ++vector)
            std::memcpy(indices + vector * Lanes / vectors, &totals[vector], sizeof(Shorts));
    }

    Table<disc_patterns.size() * rotations> discs_{};
    Table<move_patterns.size() * rotations> moves_{};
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
    const int odd_quadrants = count(odd_quadrants_of(board) & corners);
    const Bitboard harmless = ~around(empty & corners) | corners;
    const auto mobility = [&](Bitboard moves) {
        return std::min(count(moves), largest_mobility) * (largest_mobility + 1) +
               std::min(count(moves & harmless), largest_mobility);
    };
    return {first_global_row + count(empty) * (rotations + 1) + odd_quadrants,
            first_global_row + phase_rows + mobility(own_moves),
            first_global_row + phase_rows + mobility_rows + mobility(enemy_moves)};
}

// For each row, the one that its pattern selects in the mirror image of its region.
std::vector<std::int32_t> mirror_rows();

}  // namespace qiguan::othello
