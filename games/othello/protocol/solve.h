// `qiguan solve`: exact scores for a file of positions.
#pragma once

#include <string_view>

#include "core/game/game_kind.h"

namespace qiguan::othello {

// Reads OBF, a position to a line, and writes "index move score nodes seconds" for each. The score is the
// final margin of the side to move. Of the limits only `threads` is used, since the answer is always exact.
Result<void> solve_positions(std::string_view text, const SearchLimits& limits, LineChannel& output);

}  // namespace qiguan::othello
