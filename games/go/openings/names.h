// The names of whole-board openings (fuseki) on 19x19, which follow from Black's first stones.
#pragma once

#include <cstddef>
#include <span>

#include "core/base/message.h"
#include "games/go/rules/vertex.h"

namespace qiguan::go {

// No later stone changes the name.
inline constexpr std::size_t named_stones = 5;

// From Black's stones in the order of play, however the board is turned. Empty if the opening has no name.
Message opening_name(std::span<const Vertex> black_stones);

}  // namespace qiguan::go
