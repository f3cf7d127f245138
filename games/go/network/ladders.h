// Which chains cannot escape a series of ataris. It reads more closely than the playouts' tactics, and by
// the conventions that networks were trained with: above all, a chain that can start a ko has escaped.
#pragma once

#include "games/go/rules/board.h"

namespace qiguan::go {

struct Ladders {
    VertexSet stones;  // caught in atari though they move first, or with two liberties if the hunter does
    VertexSet starts;  // where the side to move catches a chain with two liberties
};

Ladders ladders_on(const Board& board);

}  // namespace qiguan::go
