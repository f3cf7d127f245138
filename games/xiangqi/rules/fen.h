// Reads and writes FEN, and validates a position.
#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

inline constexpr std::string_view start_fen =
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

// Everything after the board is optional. Red may be `w` or `r`, a horse `N` or `H`, an elephant `B` or `E`.
Result<Position> read_fen(std::string_view text);
std::string write_fen(const Position& position);

// The rules and engines rely on what this checks: one general a side, and no more than a full army.
Result<void> check_position(const Position& position);

}  // namespace qiguan::xiangqi
