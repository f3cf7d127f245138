// Territory as Japanese rules count it: none inside a seki, and none in a false eye that must be filled.
// The neutral points need not have been played. The method is that of David Wu's goscorer.
#pragma once

#include "games/go/counting/grid.h"

namespace qiguan::go {

struct Territory {
    PerColor<VertexSet> points;  // empty ones, and those under dead stones
    VertexSet seki;              // the stones that live without two eyes
};

Territory territory_of(const FinalBoard& board);

}  // namespace qiguan::go
