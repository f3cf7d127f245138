// What the network sees of a position: a few shapes of squares, laid on each edge and each corner. What a
// shape holds is a number, and that number picks a row of weights.
#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>
#include <vector>

#include "games/othello/rules/board.h"

namespace qiguan::othello {

enum class Region : std::uint8_t { edge, corner };
inline constexpr int region_count = 2;
inline constexpr int turns = 4;  // of the board

struct Shape {
    Region region;
    std::string_view squares;  // on the top edge or at a1, and its own mirror image there
};

// These hold discs: a digit for each square, 0 if it is empty, 1 if own and 2 if the enemy's.
inline constexpr std::array<Shape, 8> disc_shapes{{
    {Region::edge, "a1b1c1d1e1f1g1h1b2g2"},
    {Region::edge, "b1c1d1e1f1g1c2d2e2f2"},
    {Region::edge, "a2b2c2d2e2f2g2h2"},
    {Region::edge, "a3b3c3d3e3f3g3h3"},
    {Region::corner, "a1b1c1a2b2c2a3b3c3"},
    {Region::corner, "a1b1c1d1a2b2c2a3b3a4"},
    {Region::corner, "a1b1a2b2c3d4e5f6g7h8"},
    {Region::corner, "c2d2b3c3d3b4c4d4d1a4"},
}};

// These hold one side's legal moves, a bit for each square, and are laid once for each side.
inline constexpr std::array<Shape, 2> move_shapes{{
    {Region::edge, "a1b1c1d1e1f1g1h1d2e2"},
    {Region::corner, "a1b1c1d1a2b2c2a3b3a4"},
}};

// A shape, and the rows of weights that belong to it.
struct Block {
    Shape shape;
    int base;
    int first_row;
    int rows;
};

// The disc shapes, then the move shapes for the side to move, then those for its enemy.
inline constexpr auto blocks = [] {
    std::array<Block, disc_shapes.size() + 2 * move_shapes.size()> table{};
    for (std::size_t index = 0; index < table.size(); ++index) {
        Block& block = table[index];
        block = index < disc_shapes.size()
                    ? Block{disc_shapes[index], 3, 0, 1}
                    : Block{move_shapes[(index - disc_shapes.size()) % move_shapes.size()], 2, 0, 1};
        if (index > 0) block.first_row = table[index - 1].first_row + table[index - 1].rows;
        for (std::size_t digit = 0; digit < block.shape.squares.size() / 2; ++digit) block.rows *= block.base;
    }
    return table;
}();
inline constexpr int block_count = blocks.size();

// What each block holds in each turn of the board, at `block * turns + turn`.
using Contents = std::array<std::uint16_t, blocks.size() * turns>;

// A shape's number is a sum over its squares, so all the numbers are a sum over the rows of the board.
struct RowSums {
    template <std::size_t Shapes>
    using Table = std::array<std::array<std::array<std::uint16_t, Shapes * turns>, 256>, board_side>;

    RowSums();

    Contents contents(const Board& board, Bitboard own_moves, Bitboard enemy_moves) const {
        constexpr int disc_vectors = disc_shapes.size() * turns / 8;
        std::array<Eight, disc_vectors + 2> all;
#pragma GCC unroll 4
        for (int at = 0; at < disc_vectors; ++at)
            all[at] = sum(discs, board.own, 8 * at) + 2 * sum(discs, board.enemy, 8 * at);
        all[disc_vectors] = sum(moves, own_moves, 0);
        all[disc_vectors + 1] = sum(moves, enemy_moves, 0);
        return std::bit_cast<Contents>(all);
    }

    alignas(64) Table<disc_shapes.size()> discs{};
    alignas(64) Table<move_shapes.size()> moves{};

private:
    // The vector that every 64-bit processor has.
    using Eight = std::uint16_t __attribute__((vector_size(16)));

    static Eight sum(const auto& table, Bitboard squares, int first_lane) {
        Eight total{};
#pragma GCC unroll 8
        for (int row = 0; row < board_side; ++row, squares >>= board_side) {
            Eight lanes;
            std::memcpy(&lanes, &table[row][squares % 256][first_lane], sizeof lanes);
            total += lanes;
        }
        return total;
    }
};

// Every region also hears three things about the whole board: the stage, and how free each side is.
inline constexpr int most_moves_told = 15;
inline constexpr int stage_rows = (square_count + 1) * (turns + 1);
inline constexpr int freedom_rows = (most_moves_told + 1) * (most_moves_told + 1);
inline constexpr int context_rows = stage_rows + 2 * freedom_rows;
inline constexpr int first_context_row = blocks.back().first_row + blocks.back().rows;
inline constexpr int row_count = first_context_row + region_count * context_rows;

// The rows for an edge. Those for a corner are `context_rows` further on.
inline std::array<int, 3> context_of(const Board& board, Bitboard own_moves, Bitboard enemy_moves) {
    const Bitboard empty = board.empty();
    int odd_quarters = 0;
#pragma GCC unroll 4
    for (const Square corner : {square_at(0, 0), square_at(7, 0), square_at(0, 7), square_at(7, 7)})
        odd_quarters += count(empty & quarter_of(corner)) % 2;
    const Bitboard harmless = ~around(empty & corners) | corners;
    const auto freedom = [&](Bitboard moves) {
        return std::min(count(moves), most_moves_told) * (most_moves_told + 1) +
               std::min(count(moves & harmless), most_moves_told);
    };
    return {first_context_row + count(empty) * (turns + 1) + odd_quarters,
            first_context_row + stage_rows + freedom(own_moves),
            first_context_row + stage_rows + freedom_rows + freedom(enemy_moves)};
}

// For each row, the lower of itself and its mirror image. The two have the same weights, so only that one
// is learnt and stored.
std::vector<std::int32_t> principal_rows();

}  // namespace qiguan::othello
