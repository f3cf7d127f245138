// The evaluation of `pattern`. Each pattern's index selects an embedding row of 16 weights. The rows of each
// edge and each corner are summed and passed through a ReLU, so that patterns interact. The four edges are
// then pooled, and the four corners, and a small head for the game phase turns the two into a margin.
//
// All of it is integer arithmetic, so every instruction set gives the same score.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/othello/engine/kernels.h"
#include "games/othello/engine/score.h"
#include "games/othello/network/patterns.h"
#include "search/zeroed_array.h"

namespace qiguan::othello {

inline constexpr int row_width = 16;
inline constexpr int pooled_width = region_count * row_width;
inline constexpr int hidden_width = 16;
inline constexpr int empties_per_head = 4;
inline constexpr int head_count = square_count / empties_per_head;

// Quantisation: the integers that stand for 1.0 in an activation and in a head's weights. The limits rule out
// overflow.
inline constexpr int activation_one = 64;
inline constexpr int weight_bits = 10;
inline constexpr int weight_one = 1 << weight_bits;
inline constexpr int largest_weight = 4 * weight_one;
inline constexpr int largest_hidden = 8191;
// The margin that an output of 1 means.
inline constexpr int output_discs = 16;

struct Network {
    using Row = std::array<std::int8_t, row_width>;

    struct alignas(32) Head {
        // Indexed by input pair, unit, and input of the pair: the order that `add_pair_products` needs.
        std::array<std::array<std::array<std::int16_t, 2>, hidden_width>, pooled_width / 2> hidden;
        std::array<std::int16_t, hidden_width> hidden_bias;  // in the scale of an activation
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
        constexpr int output_per_disc = activation_one * weight_one / output_discs;
        alignas(32) Pooled pooled;
        pool<Cpu>(pooled, board, own_moves, enemy_moves);
        const std::int64_t sum = head_output<Cpu>(heads[count(board.empty()) / empties_per_head], pooled);
        return std::clamp<int>(sum * one_disc / output_per_disc, -largest_evaluation, largest_evaluation);
    }

    search::ZeroedArray<Row> rows{row_count};
    std::array<Head, head_count> heads{};
    PatternIndexer indexer;

private:
    using Pooled = std::array<std::int16_t, pooled_width>;

    // The sums of the edges' activations and of the corners'.
    template <class Cpu>
    void pool(Pooled& pooled, const Board& board, Bitboard own_moves, Bitboard enemy_moves) const {
        using Shorts = search::Vector<std::int16_t, Cpu>;
        PatternIndices indices = indexer.indices<Cpu>(board, own_moves, enemy_moves);
        keep_in_memory(indices);
        const std::array<int, 3> globals = global_rows_of(board, own_moves, enemy_moves);
#pragma GCC unroll 4
        for (int first = 0; first < pooled_width; first += Cpu::vector_bytes / 2) {
            const int region = first / row_width;
            const int lane = first % row_width;
            Shorts global{};
#pragma GCC unroll 3
            for (const int row : globals) Cpu::add_bytes(global, &rows[row + region * global_rows][lane]);
            Shorts total{};
#pragma GCC unroll 4
            for (int rotation = 0; rotation < rotations; ++rotation) {
                Shorts sum = global;
#pragma GCC unroll 16
                for (int block = 0; block < block_count; ++block)
                    if (blocks[block].pattern.region == Region(region))
                        Cpu::add_bytes(
                            sum,
                            &(&rows[blocks[block].first_row])[indices[block * rotations + rotation]][lane]);
                total += sum > 0 ? sum : 0;
            }
            std::memcpy(&pooled[first], &total, sizeof total);
        }
        keep_in_memory(pooled);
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
// canonical rows with a byte for each weight.
std::string pack(const Network& network);
Result<std::unique_ptr<Network>> unpack_network(std::string_view bytes);

// The committed weights, unpacked at the first call.
const Result<std::unique_ptr<Network>>& built_in_network();

}  // namespace qiguan::othello
