// A game's review as lines of text.
#pragma once

#include <optional>

#include "core/study/review.h"
#include "tui/context.h"
#include "tui/study/advice.h"

namespace qiguan::tui {

// Each side's tally and worst moves, or only one's.
void print_review(const GameKind& kind, const Advice& advice, const Review& review, const Record& record,
                  std::optional<Seat> only);
// Reviews the main line with the player's own adviser, and prints that.
Result<void> review_plain(const Context& context, const GameKind& kind, const Record& record);

}  // namespace qiguan::tui
