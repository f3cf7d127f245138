// The network's arithmetic, with and without AVX2. It is all in whole numbers, so both agree exactly.
#pragma once

#include <span>

#include "games/xiangqi/network/weights.h"
#include "search/cpu.h"

namespace qiguan::xiangqi {

// A group of units in all four views, which fills eight AVX2 registers.
struct alignas(64) Group {
    std::array<std::int16_t, view_count * group_size> lanes;
};
using Row = std::array<Group, group_count>;

struct Kernels {
    // to = from + added - left - taken
    void (*update)(Row& to, const Row& from, const Row& added, const Row& left, const Row& taken);
    // Adds the listed activities to the first group, and weighs the squares of the clipped units.
    std::int32_t (*output)(const Row& units, const Group* activities, std::span<const std::uint8_t> listed,
                           const Row& weights);
};

Kernels kernels_for(search::Simd simd);

}  // namespace qiguan::xiangqi
