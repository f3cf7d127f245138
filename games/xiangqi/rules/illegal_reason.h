// Why a move is illegal, in words that teach the rule.
#pragma once

#include "core/base/message.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// The move must be illegal.
Message why_illegal(const Position& position, Move move);

}  // namespace qiguan::xiangqi
