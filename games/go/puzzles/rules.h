// Go's puzzles. A goal is the text of a Goal, and the solver rules on every move.
#pragma once

#include "core/game/puzzle.h"

namespace qiguan::go {

const PuzzleRules& puzzle_rules();

}  // namespace qiguan::go
