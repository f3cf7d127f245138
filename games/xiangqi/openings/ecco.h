// Classifies an opening by the Encyclopedia of Chinese Chess Openings (ECCO, 2004), whose codes run from A00
// to E48.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "games/xiangqi/rules/board.h"

namespace qiguan::xiangqi {

// Later moves never change the code.
inline constexpr std::size_t opening_plies = 20;

// For legal moves from the usual start, or their mirror images. Empty if there are none.
std::string_view ecco_code(std::span<const Move> moves);

}  // namespace qiguan::xiangqi
