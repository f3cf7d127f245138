// The words of a move and of its report, on either board. The functions take lower-case text that has been
// through fold_width.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::junqi {

// In the order of Battle.
inline constexpr std::array<std::string_view, 4> battle_words{"", "wins", "loses", "both"};
// Before the point of a flag that is shown.
inline constexpr std::string_view shown_prefix = "flag:";

bool drop_prefix(std::string_view& text, std::string_view prefix);
// Takes a letter and its digits off the front of the text, and the spaces after them.
std::string_view take_point(std::string_view& text);
// Drops what may stand between the two points of a move.
void drop_move_mark(std::string_view& text);
// Whether it is empty, or what a report or the move list, in either language, says of a battle.
bool is_battle_annotation(std::string_view text);

// Splits a list of moves as every game does, but keeps "layout TEXT" together as one action.
std::vector<std::string> split_actions(std::string_view text);

}  // namespace qiguan::junqi
