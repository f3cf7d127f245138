// The names that players give to openings.
#pragma once

#include "games/othello/rules/board.h"

namespace qiguan::othello {

// The id of the opening's name, however the board is turned and in whatever order it was reached.
// Null if this very position has no name.
const char* opening_name(const Board& board);

}  // namespace qiguan::othello
