// What even weak players know of the opening on a large board: spread out, and leave lone stones alone.
// The low levels follow it, and save their mistakes for the fights.
#pragma once

#include "games/go/rules/board.h"

namespace qiguan::go {

// Falls from 1 on the empty board to 0, after 56 stones on 19x19. Always 0 on 9x9, where contact comes at
// once.
float opening_left(const Board& board);

// Whether a move would touch an opposing stone, even at a corner, with no stone of the mover's nearby.
bool is_unsupported_contact(const Board& board, Vertex move);

}  // namespace qiguan::go
