// Othello's puzzles: endings in which the one goal is "win".
#pragma once

#include "core/game/puzzle.h"

namespace qiguan::othello {

const PuzzleRules& puzzle_rules();

}  // namespace qiguan::othello
