// Whose each point would be if the game were counted by area now, with no talk of dead stones.
#pragma once

#include "games/go/rules/board.h"

namespace qiguan::go {

// Stones count for their side, and so do empty regions that only it touches. But what lies inside the eyes of
// chains that live even if their side always passes (Benson, 1976) belongs to those chains.
PerVertex<Stone> area_as_it_stands(const Board& board);

}  // namespace qiguan::go
