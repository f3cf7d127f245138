// The games that a search of the library finds. Each opens in the viewer.
#pragma once

#include "core/library/library_query.h"
#include "tui/shell.h"

namespace qiguan::tui {

// After a search by position, a game opens at that position.
void open_game_list(Shell& shell, const LibraryQuery& query);

}  // namespace qiguan::tui
