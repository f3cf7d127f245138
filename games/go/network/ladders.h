// The ladder features. This reads more exactly than the playouts' tactics, and follows KataGo's conventions:
// in particular, a chain that can start a ko has escaped.
#pragma once

#include "games/go/rules/board.h"

namespace qiguan::go {

struct Ladders {
    VertexSet stones;  // lost in atari even if they move first, or with two liberties if not
    VertexSet starts;  // where the side to move catches a chain with two liberties
};

Ladders ladders_on(const Board& board);

}  // namespace qiguan::go
