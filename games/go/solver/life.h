// Life and death of an enclosed group, read out on a bitboard of its surroundings.
#pragma once

#include <memory>

#include "games/go/solver/enclosure.h"
#include "games/go/solver/reader.h"

namespace qiguan::go {

// A group lives if half of its stones do: by two eyes, in seki, or by joining a friend. The defender plays
// only within the area. Null if the area is too large to read.
std::unique_ptr<Reader> life_reader(const Board& board, const Enclosure& enclosure, ProofContext& context);

}  // namespace qiguan::go
