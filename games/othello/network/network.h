// The evaluation of `pattern`. The board has eight octants, each with half an edge and half a corner. In an
// octant, each pattern's index selects a row of 16 weights. The edge's rows are summed and pass through a
// clipped ReLU, and so do the corner's. The two and their product are pooled over the octants, and a small
// head for the game phase turns that into a margin.
//
// All of it is integer arithmetic, so every instruction set gives the same score.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/othello/engine/kernels.h"
#include "games/othello/engine/score.h"
#include "games/othello/network/patterns.h"
#include "search/zeroed_array.h"

namespace qiguan::othello {

inline constexpr int row_width = 16;
inline constexpr int pooled_groups = region_count + 1;  // the edge, the corner and their product
inline constexpr int pooled_width = pooled_groups * row_width;
inline constexpr int hidden_width = 16;
inline constexpr int empties_per_head = 4;
inline constexpr int head_count = square_count / empties_per_head;

// Quantisation: the integers that stand for 1.0 in a row, in a head's activations and in its weights. The
// limits rule out overflow.
inline constexpr int row_one = 64;
inline constexpr int activation_one = 128;
inline constexpr int weight_bits = 10;
inline constexpr int weight_one = 1 << weight_bits;
inline constexpr int largest_weight = 4 * weight_one;
inline constexpr int largest_hidden = 8191;
// The margin that an output of 1 means.
inline constexpr int output_discs = 16;

// Added for the side to move. The best of several noisy evaluations is too high, so without it searches of
// odd depth would score above those of even depth, and ProbCut compares the two.
inline constexpr int tempo = 70;

struct Network {
    // Each weight is followed by that of the row's mirror image, so that one row serves both halves of its
    // edge or corner.
    using Row = std::array<std::int8_t, 2 * row_width>;

    struct alignas(32) Head {
        // Indexed by input pair, unit, and input of the pair: the order that `add_pair_products` needs.
        std::array<std::array<std::array<std::int16_t, 2>, hidden_width>, pooled_width / 2> hidden;
        std::array<std::int16_t, hidden_width> hidden_bias;  // in the scale of an activation
        std::array<std::int16_t, hidden_width> from_hidden;
        std::array<std::int16_t, pooled_width> from_pooled;
    };

    // The expected final margin of the side to move, and `tempo`.
    template <class Cpu>
    int evaluate(const Board& board) const {
        const Bitboard own_moves = Cpu::moves(board);
        const Bitboard enemy_moves = Cpu::moves(board.after_pass());
        if (!own_moves) [[unlikely]] {
            if (!enemy_moves) return board.final_score() * one_disc;
            return -Cpu::template call<&Network::evaluate<Cpu>>(this, board.after_pass());
        }
        constexpr int output_per_disc = activation_one * weight_one / output_discs;
        alignas(32) Pooled pooled;
        pool<Cpu>(pooled, board, own_moves, enemy_moves);
        const std::int64_t sum = head_output<Cpu>(heads[count(board.empty()) / empties_per_head], pooled);
        return std::clamp<int>(sum * one_disc / output_per_disc + tempo, -largest_evaluation,
                               largest_evaluation);
    }

    // `weights` has `row_width` for each row.
    void set_rows(std::span<const std::int8_t> weights);

    search::ZeroedArray<Row> rows{row_count};
    std::array<Head, head_count> heads{};
    PatternIndexer indexer;

private:
    using Pooled = std::array<std::int16_t, pooled_width>;
    static constexpr int product_shift = std::countr_zero(unsigned{row_one * row_one / activation_one});

    template <class Cpu>
    void pool(Pooled& pooled, const Board& board, Bitboard own_moves, Bitboard enemy_moves) const {
        using Bytes = search::Vector<std::int8_t, Cpu>;
        using Shorts = search::Vector<std::int16_t, Cpu>;
        PatternIndices indices = indexer.indices<Cpu>(board, own_moves, enemy_moves);
        keep_in_memory(indices);
        const std::array<int, 3> globals = global_rows_of(board, own_moves, enemy_moves);
#pragma GCC unroll 2
        for (int lane = 0; lane < row_width; lane += Cpu::vector_bytes / 2) {
            Bytes at_edges[rotations];
            Bytes at_corners[rotations];
            activate<Cpu>(at_edges, Region::edge, indices, globals, lane);
            activate<Cpu>(at_corners, Region::corner, indices, globals, lane);
            Shorts totals[pooled_groups]{};
#pragma GCC unroll 4
            for (int rotation = 0; rotation < rotations; ++rotation) {
                // An edge runs from the corner of its own rotation to that of the next.
                const Shorts edge_start = Shorts(at_edges[rotation]) & 0xff;
                const Shorts edge_end = Shorts(at_edges[rotation]) >> 8;
                const Shorts corner_at_start = Shorts(at_corners[rotation]) & 0xff;
                const Shorts corner_at_end = Shorts(at_corners[(rotation + 1) % rotations]) >> 8;
                totals[0] += edge_start + edge_end;
                totals[1] += corner_at_start + corner_at_end;
                totals[2] += (edge_start * corner_at_start + edge_end * corner_at_end) >> product_shift;
            }
#pragma GCC unroll 3
            for (int group = 0; group < pooled_groups; ++group)
                std::memcpy(&pooled[group * row_width + lane], &totals[group], sizeof(Shorts));
        }
        keep_in_memory(pooled);
    }

    // A region's activations in each rotation, for one vector of channels from `lane` on.
    template <class Cpu, class Bytes>
    void activate(Bytes (&activations)[rotations], Region region, const PatternIndices& indices,
                  const std::array<int, 3>& globals, int lane) const {
        const auto part = [lane](const Row& row) -> const Bytes& {
            return reinterpret_cast<const Bytes&>(row[2 * lane]);
        };
        Bytes global{};
#pragma GCC unroll 3
        for (const int row : globals)
            Cpu::add_saturated(global, part(rows[row + static_cast<int>(region) * global_rows]));
#pragma GCC unroll 4
        for (int rotation = 0; rotation < rotations; ++rotation) {
            Bytes sum = global;
#pragma GCC unroll 16
            for (int block = 0; block < block_count; ++block)
                if (blocks[block].pattern.region == region)
                    Cpu::add_saturated(
                        sum, part((&rows[blocks[block].first_row])[indices[block * rotations + rotation]]));
            activations[rotation] = sum > 0 ? sum : 0;
        }
    }

    template <class Cpu>
    static int head_output(const Head& head, const Pooled& pooled) {
        using Shorts = search::Vector<std::int16_t, Cpu>;
        using Ints = search::Vector<std::int32_t, Cpu>;
        constexpr int lanes = Cpu::vector_bytes / 2;
        const auto at = [](const std::int16_t& first) -> const Shorts& {
            return reinterpret_cast<const Shorts&>(first);
        };

        Ints sums[2 * hidden_width / lanes]{};
#pragma GCC unroll 4
        for (int pair = 0; pair < pooled_width / 2; ++pair) {
            std::int32_t inputs;
            std::memcpy(&inputs, &pooled[2 * pair], sizeof inputs);
#pragma GCC unroll 4
            for (int unit = 0; unit < hidden_width; unit += lanes / 2)
                Cpu::add_pair_products(sums[unit / (lanes / 2)], Shorts(Ints{} + inputs),
                                       at(head.hidden[pair][unit][0]));
        }
        const auto hidden_sums = std::bit_cast<std::array<std::int32_t, hidden_width>>(sums);
        alignas(32) std::array<std::int16_t, hidden_width> hidden;
        for (int unit = 0; unit < hidden_width; ++unit)
            hidden[unit] = std::min(std::max((hidden_sums[unit] >> weight_bits) + head.hidden_bias[unit], 0),
                                    largest_hidden);

        Ints total{};
        for (int unit = 0; unit < hidden_width; unit += lanes)
            Cpu::add_pair_products(total, at(hidden[unit]), at(head.from_hidden[unit]));
        for (int input = 0; input < pooled_width; input += lanes)
            Cpu::add_pair_products(total, at(pooled[input]), at(head.from_pooled[input]));
        return search::sum_of_lanes(total);
    }

    // Makes later code read the array from memory. Compilers prefer to extract lanes from registers, which is
    // slower.
    static void keep_in_memory(auto& array) { asm("" : "+m"(array)); }
};

// A weights file is gzip of a line that names the format, the heads as 16-bit little-endian numbers, and the
// rows with a byte for each weight.
std::string pack(const Network& network);
Result<std::unique_ptr<Network>> unpack_network(std::string_view bytes);

// The committed weights, unpacked at the first call.
const Result<std::unique_ptr<Network>>& built_in_network();

}  // namespace qiguan::othello
