// The board on which puzzles are solved, one after another.
#pragma once

#include "core/puzzles/course.h"
#include "tui/shell.h"

namespace qiguan::tui {

// If the course has no puzzle to offer, it says why.
void open_puzzle_screen(Shell& shell, const GameKind& kind, CoursePlan plan);

}  // namespace qiguan::tui
