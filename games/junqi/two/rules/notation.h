// Points, moves and the referee's reports as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/report.h"

namespace qiguan::junqi {

// "a6-a7", or "c3" for a flip.
std::string text_of(Move move);
// "red-bomb"
std::string text_of(Unit unit);
// "a6-a7 both flag:b12", "c3 red-bomb", "b11-b12 wins blue-flag-taken".
std::string text_of(const Report& report);

// These four take lower-case text that has been through fold_width.
std::optional<Square> read_square(std::string_view text);
std::optional<Unit> read_unit(std::string_view text);
// Also takes "a6a7", "a6 a7" and "a6xa7", and what the move list writes after a move.
Result<Move> read_move(std::string_view text);
Result<Report> read_report(std::string_view text);

}  // namespace qiguan::junqi
