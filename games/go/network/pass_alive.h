// The area feature: the owner of each point under area scoring, with no stones marked dead.
#pragma once

#include "games/go/rules/board.h"

namespace qiguan::go {

// A stone belongs to its side, and so does an empty region that only that side touches. The exception is
// pass-alive territory (Benson, 1976), which belongs to the surrounding chains whatever stands in it.
PerVertex<Stone> area_owners(const Board& board);

}  // namespace qiguan::go
