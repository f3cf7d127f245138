// The level that the player's results suggest, as an answer to a game's result.
#pragma once

#include <functional>
#include <optional>

#include "core/match/seat_view.h"
#include "tui/shell.h"
#include "tui/widgets/menu.h"

namespace qiguan::tui {

// After a game that counts: the answer that starts a new one at another level, if one is suggested.
std::optional<Row> next_level_row(Shell& shell, const SeatView& match, std::function<void()> leave);

}  // namespace qiguan::tui
