// How a player arranges 25 pieces before an open or a dark game.
#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/junqi/rules/army.h"

namespace qiguan::junqi {

// Front rank to back rank, each from the owner's left, without the camps.
using Layout = std::array<Kind, army_size>;

Square layout_square(Army army, int index);

// The limits on where a piece may start.
bool may_start_on(Unit unit, Square square);
// The same, with the rule that is broken.
Result<void> check_place(Unit unit, Square square);

std::string text_of(const Layout& layout);
// Checks the counts and the limits. Errors name the points of `army`.
Result<Layout> read_layout(std::string_view text, Army army = red);

// For two different points.
Result<Layout> swapped(Layout layout, Army army, Square one, Square two);

}  // namespace qiguan::junqi
