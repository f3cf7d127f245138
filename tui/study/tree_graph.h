// The variation tree around a place, drawn in the panel: a column for each move and a row for each line.
#pragma once

#include "core/study/tree_cursor.h"
#include "tui/widgets/panel.h"

namespace qiguan::tui {

// It is drawn while the cursor lasts, and stays where it is.
Section tree_section(const TreeCursor& cursor, int width, int rank);

}  // namespace qiguan::tui
