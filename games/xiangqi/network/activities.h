// Finds the activities of a position. features.h numbers them.
#pragma once

#include <cstdint>

#include "games/xiangqi/network/cover.h"
#include "search/cpu.h"
#include "search/fixed_list.h"

namespace qiguan::xiangqi {

// A side has at most 15, and 12 for each chariot or cannon, and 10 for each horse.
using Activities = search::FixedList<std::uint16_t, 168>;
// It also fills in `covers`.
Activities activities_of(const Position& position, Covers& covers, search::Simd simd = search::best_simd());

}  // namespace qiguan::xiangqi
