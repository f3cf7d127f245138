// The form that starts a game against the computer from a place in a record.
#pragma once

#include "core/match/seat_view.h"
#include "core/study/tree_cursor.h"
#include "tui/shell.h"

namespace qiguan::tui {

// The new game has the moves of `reached`, and the player has the side that is to move, unless they
// change it. Refuses a game that is over.
Result<void> offer_play_on(Shell& shell, const TreeCursor& reached);

}  // namespace qiguan::tui
