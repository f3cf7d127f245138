// Puzzles a line at a time.
#pragma once

#include "core/puzzles/course.h"
#include "tui/context.h"

namespace qiguan::tui {

// Fails if the first puzzle cannot be shown.
Result<void> solve_puzzles_plain(Context& context, const GameKind& kind, CoursePlan plan);

}  // namespace qiguan::tui
