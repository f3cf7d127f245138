// The review of a game: first its progress, then the graph and each side's worst moves on the board.
#pragma once

#include <optional>

#include "core/study/review.h"
#include "tui/shell.h"

namespace qiguan::tui {

// Reviews the moves that lead to `last`, or says why it cannot. The seat `own` is listed first.
void open_review(Shell& shell, const GameKind& kind, Result<Record> record, std::optional<MoveTree::Id> last,
                 Seat own, ReviewPlan plan = {});

}  // namespace qiguan::tui
