// The evaluation of `pattern`. A shape's contents pick a row of 16 weights. The rows of each edge and each
// corner are added up and cut off at zero, so that shapes bear on one another. The four edges are then
// summed, and the four corners, and a small layer for the stage of the game turns the two sums into a margin.
//
// All of it is in integers, so every processor gives the same score.
#pragma once

#include <memory>
#include <string>

#include "core/base/result.h"
#include "games/othello/engine/kernels.h"
#include "games/othello/engine/score.h"
#include "games/othello/network/shapes.h"
#include "search/zeroed_array.h"

namespace qiguan::othello {

inline constexpr int row_width = 16;
inline constexpr int pooled_width = region_count * row_width;
inline constexpr int hidden_width = 16;
inline constexpr int empties_per_head = 4;
inline constexpr int head_count = square_count / empties_per_head;

// What stands for 1 in a row or a layer's output, and in a head's weights. The limits rule out overflow.
inline constexpr int signal_one = 64;
inline constexpr int weight_bits = 10;
inline constexpr int weight_one = 1 << weight_bits;
inline constexpr int largest_weight = 4 * weight_one;
inline constexpr int largest_hidden = 8191;
// The margin that an output of 1 means.
inline constexpr int output_discs = 16;

struct Network {
    using Row = std::array<std::int8_t, row_width>;

    struct alignas(32) Head {
        // By pair of inputs, unit, and input of the pair: the order in which AVX2 multiplies them.
        std::array<std::array<std::array<std::int16_t, 2>, hidden_width>, pooled_width / 2> hidden;
        std::array<std::int16_t, hidden_width> hidden_bias;  // a signal
        std::array<std::int16_t, hidden_width> from_hidden;
        std::array<std::int16_t, pooled_width> from_pooled;
    };

    // The expected final margin of the side to move.
    template <class Cpu>
    int evaluate(const Board& board) const {
        const Bitboard own_moves = Cpu::moves(board);
        const Bitboard enemy_moves = Cpu::moves(board.after_pass());
        if (!own_moves) [[unlikely]] {
            if (!enemy_moves) return board.final_score() * one_disc;
            return -Cpu::template call<&Network::evaluate<Cpu>>(this, board.after_pass());
        }
        constexpr int output_per_disc = signal_one * weight_one / output_discs;
        const std::int64_t sum = output(Cpu{}, board, own_moves, enemy_moves);
        return std::clamp<int>(sum * one_disc / output_per_disc, -highest_estimate, highest_estimate);
    }

    search::ZeroedArray<Row> rows{row_count};
    std::array<Head, head_count> heads{};
    RowSums row_sums;

private:
    const Head& head_for(const Board& board) const { return heads[count(board.empty()) / empties_per_head]; }

    int output(Portable, const Board& board, Bitboard own_moves, Bitboard enemy_moves) const;
#if QIGUAN_X86
    QIGUAN_AVX2 int output(Avx2, const Board& board, Bitboard own_moves, Bitboard enemy_moves) const;
#endif
};

// A weights file: gzip of a line that names the format, the heads as 16-bit little-endian numbers, and the
// principal rows, a byte for each weight.
std::string pack(const Network& network);
Result<std::unique_ptr<Network>> unpack_network(std::string_view bytes);

// The committed weights, unpacked at the first call.
const Result<std::unique_ptr<Network>>& built_in_network();

}  // namespace qiguan::othello
