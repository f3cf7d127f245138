// The names of the well-known openings.
#pragma once

#include <cstddef>
#include <span>

#include "core/base/message.h"
#include "games/xiangqi/rules/board.h"

namespace qiguan::xiangqi {

// Openings are named only during this many plies.
inline constexpr std::size_t opening_plies = 20;

// The name of the opening, allowing for transpositions and mirror images. Empty if it has none.
Message opening_name(std::span<const Move> moves);

}  // namespace qiguan::xiangqi
