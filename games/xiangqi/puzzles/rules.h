// Xiangqi's puzzles. A goal is "mate N", in N moves of the solver's, or "win", for material.
#pragma once

#include "core/game/puzzle.h"

namespace qiguan::xiangqi {

const PuzzleRules& puzzle_rules();

}  // namespace qiguan::xiangqi
