// The network's weights and their file format. Each view feeds one hidden layer, whose units are clipped to
// [0, 1] and squared (SCReLU), and then weighted into the score.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/xiangqi/network/features.h"

namespace qiguan::xiangqi {

// Activities feed only the first group of units, since they are added again for every evaluation.
inline constexpr int group_size = 32;
inline constexpr int group_count = 3;
inline constexpr int unit_count = group_size * group_count;

// Quantisation: the integers that stand for 1.0 in a unit, an output weight and the score.
inline constexpr int unit_one = 255;
inline constexpr int output_one = 128;
inline constexpr int score_one = 250;

// `Number` is float in the trainer, and a 16-bit integer in the engine.
template <class Number>
struct alignas(64) Layers {
    using Units = std::array<Number, unit_count>;

    std::array<Units, placement_count> placements;
    std::array<std::array<Number, group_size>, activity_count> activities;
    Units biases;
    std::array<std::array<Units, 2>, bucket_count> outputs;  // for the mover's views, and the other side's
    std::array<Number, group_size> tempo;                    // by output bucket; the rest is padding
};
using Weights = Layers<std::int16_t>;

// The file is gzip of a line that names the format, and then the numbers in the order above, little-endian.
Result<std::unique_ptr<Weights>> read_weights(std::string_view bytes);
std::string write_weights(const Weights& weights);

// weights.gz, as it was when the program was built.
std::string_view built_in_weights();

}  // namespace qiguan::xiangqi
