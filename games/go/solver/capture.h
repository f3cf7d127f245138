// The capture of a chain that is short of liberties: ladders, nets, snapbacks and small capturing races.
#pragma once

#include <memory>

#include "games/go/solver/reader.h"

namespace qiguan::go {

// The chain has escaped, and counts as alive, once it has more than `liberties` at the attacker's turn. The
// attacker may play as many moves that are not atari.
std::unique_ptr<Reader> capture_reader(const Board& board, Vertex stone, int liberties,
                                       ProofContext& context);

}  // namespace qiguan::go
