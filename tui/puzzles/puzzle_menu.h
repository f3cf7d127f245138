// The Puzzles menu, and its lists of themes and of a file's problems.
#pragma once

#include "core/game/game_kind.h"
#include "tui/shell.h"

namespace qiguan::tui {

// Without a game it starts at the one whose puzzles were tried last.
void open_puzzles(Shell& shell, const GameKind* kind = nullptr);

}  // namespace qiguan::tui
