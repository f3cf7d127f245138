// The network's weights and their file format.
//
// Each side's view sums its inputs into an accumulator. The units are clipped to [0, 1], and the two halves
// are multiplied pair by pair. The products of both views feed two dense layers, and those the score.
// They also feed the policy, which says how likely each quiet move is to be the best.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/xiangqi/network/features.h"
#include "games/xiangqi/network/move_traits.h"

namespace qiguan::xiangqi {

inline constexpr int unit_count = 256;
// Activities feed only the first units, since they are added again for every evaluation.
inline constexpr int activity_units = 64;
inline constexpr int hidden_count = 16;  // in each dense layer

// Quantisation: the integers that stand for 1.0.
inline constexpr int unit_one = 255;
inline constexpr int byte_one = 127;    // in the input of a dense layer
inline constexpr int weight_one = 128;  // in a dense layer, and in the output layer
inline constexpr int score_one = 250;
inline constexpr int logit_one = 256;
// The policy's sums are multiplied by this, since a weight of one byte cannot exceed 1.
inline constexpr int policy_gain = 4;

// The weights are in groups of four inputs, since processors multiply and sum four bytes at a time.
template <int Inputs>
struct DenseLayer {
    static constexpr int quad = 4;

    std::array<std::array<std::array<std::int8_t, quad>, hidden_count>, Inputs / quad> weights;
    std::array<std::int32_t, hidden_count> biases;
};

// What follows the accumulators. The first layer's inputs alternate between the mover's view and the other.
// Each of its outputs goes on both clipped and squared, and the first is also added straight to the score,
// which lets that grow without limit.
struct Head {
    DenseLayer<unit_count> first;
    DenseLayer<2 * hidden_count> second;
    std::array<std::int32_t, hidden_count> output;
};

using ProductWeights = std::array<std::int8_t, unit_count>;

// A move's logit is the bias of its kind, and the products weighted by the rows of its two placements.
struct Policy {
    using Rows = std::array<ProductWeights, placements_a_side>;

    Rows departures;
    Rows arrivals;
    std::array<std::int32_t, MoveTraits::kinds> biases;
};

struct alignas(64) Weights {
    using Units = std::array<std::int16_t, unit_count>;

    std::array<Units, View::king_buckets * placement_count> placements;
    std::array<std::array<std::int16_t, activity_units>, activity_count> activities;
    std::array<Head, output_buckets> heads;
    Policy policy;
};

// The file is gzip of a line that names the format, and then the numbers in the order above, little-endian.
Result<std::unique_ptr<Weights>> read_weights(std::string_view bytes);
std::string write_weights(const Weights& weights);

// weights.gz, as it was when the program was built.
std::string_view built_in_weights();

}  // namespace qiguan::xiangqi
