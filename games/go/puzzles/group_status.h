// "Can this group live?", in words.
#pragma once

#include <stop_token>

#include "core/game/puzzle.h"
#include "games/go/solver/reader.h"

namespace qiguan::go {

// "The group lives in seki."
Message fate_sentence(Fate fate);
Result<GroupStatus> group_status(const Game& view, Point stone, const std::stop_token& stop);

}  // namespace qiguan::go
