// Pictures of who is ahead: a bar for one position, and a graph for a whole game.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/study/review.h"
#include "tui/play/move_numbers.h"
#include "tui/terminal/canvas.h"

namespace qiguan::tui {

// The teams' names for a gauge. One of two seats goes by their initials.
PerTeam<Message> gauge_names(const GameKind& kind, const Scene& scene);

// "Red 62 ########------ 38 Black". The expectation is the first team's.
void draw_balance(Canvas& canvas, Box line, double expectation, const PerTeam<Message>& sides,
                  const DisplayOptions& display);

// The first team's advantage rises above the middle row, on which the blunders are marked. `marked` is an
// index into the review's moves; a review that is still under way has none, and no blunders yet.
// The scale stands on the left, and the moves' numbers below. Returns the box of the columns.
Box draw_graph(Canvas& canvas, Box box, const Review& review, const MoveNumbers& numbers,
               std::optional<std::size_t> marked, const PerTeam<Message>& sides,
               const DisplayOptions& display);
// The index of the move that a column of the graph shows.
std::optional<std::size_t> move_in_column(const Review& review, int column, int width);

}  // namespace qiguan::tui
