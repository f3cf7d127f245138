// How a player arranges 25 pieces before a game.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/junqi/common/rules/army.h"

namespace qiguan::junqi {

// Front rank to back rank, each from the owner's left, without the camps.
using Layout = std::array<Kind, army_size>;

// The names of an army's points, in the order of a layout.
using LayoutPoints = std::array<std::string, army_size>;

Square layout_square(Army army, int index);

// The placement rules for flags, mines and bombs.
bool may_start_on(Unit unit, Square square);
// The same check, with an error that names the rule.
Result<void> check_place(Unit unit, Square square, std::string_view point);

std::string text_of(const Layout& layout);
// Checks the counts and the placement rules. Errors name the points of `army`.
Result<Layout> read_layout(std::string_view text, Army army = red);
Result<Layout> read_layout(std::string_view text, const LayoutPoints& points);

// Swaps the pieces on two different points, if the result is legal.
Result<Layout> swapped(Layout layout, Army army, Square one, Square two);

}  // namespace qiguan::junqi
