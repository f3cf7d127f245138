// The network's numbers, and their file. Each view feeds one layer of units, whose values are clipped to
// [0, 1], squared, and weighed into the score.
#pragma once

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

// What 1.0 is in whole numbers: for a unit, for an output weight, and for the output as a score.
inline constexpr int unit_one = 255;
inline constexpr int output_one = 128;
inline constexpr int score_one = 250;

// The trainer's are floats, and the engine's 16 bits.
template <class Number>
struct alignas(64) Layers {
    using Units = std::array<Number, unit_count>;

    std::array<Units, placement_count> placements;
    std::array<std::array<Number, group_size>, activity_count> activities;
    Units biases;
    std::array<std::array<Units, 2>, stage_count> outputs;  // for the mover's views, and the other side's
    std::array<Number, group_size> tempo;                   // by stage; the rest fills the vector
};
using Weights = Layers<std::int16_t>;

// A line that names the format, and then the numbers in the order above, low byte first; all gzipped.
Result<std::unique_ptr<Weights>> read_weights(std::string_view bytes);
std::string write_weights(const Weights& weights);

}  // namespace qiguan::xiangqi
