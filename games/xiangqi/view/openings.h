// The names of the well-known openings.
#pragma once

#include <span>

#include "core/base/message.h"
#include "games/xiangqi/rules/board.h"

namespace qiguan::xiangqi {

// No name is decided, or shown, later than this.
inline constexpr std::size_t opening_plies = 20;

// For the first moves from the usual start, in any order and on either wing. Empty if they have no name.
Message opening_name(std::span<const Move> moves);

}  // namespace qiguan::xiangqi
