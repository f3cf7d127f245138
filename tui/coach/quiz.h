// Positions of a record in which the player finds a move, and hears at once how good it is.
#pragma once

#include <vector>

#include "core/study/review.h"
#include "core/study/tree_cursor.h"
#include "tui/painters/painter.h"
#include "tui/shell.h"

namespace qiguan::tui {

// The mistakes of a review, one after another. Any sound move solves one.
void open_retry(Shell& shell, const TreeCursor& reviewed, const std::vector<JudgedMove>& mistakes,
                Edge facing);
// The rest of the cursor's line, for the side that is to move. Refuses a line that has no such move.
Result<void> open_guess_the_move(Shell& shell, const TreeCursor& cursor);

}  // namespace qiguan::tui
