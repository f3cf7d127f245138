// What the values of a Go game's SGF properties mean, as servers really write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/formats/sgf.h"
#include "games/go/rules/action.h"
#include "games/go/rules/ruleset.h"

namespace qiguan::go {

// Private properties, which other readers ignore.
inline constexpr PerColor<std::string_view> counting_properties{"QB", "QW"};  // an event of the counting
inline constexpr std::string_view start_property = "QP";  // a start that AB and AW cannot express

// "pd", or nothing for a pass.
std::string sgf_point(Vertex vertex);
Result<Vertex> read_sgf_move(std::string_view value, int size);

// From the root node. Another game, or a board that the program does not play on, is refused by name.
Result<int> read_sgf_size(const sgf::Node& root);
// KM, RU, HA and AP, each from the first node of the main line that has it.
sgf::Node read_sgf_conditions(std::string_view game);
Rules read_sgf_rules(const sgf::Node& conditions, Record& record);

// AB, AW, AE and PL.
Result<Placement> read_sgf_placement(const sgf::Node& node, int size);

}  // namespace qiguan::go
