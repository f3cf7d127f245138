// Points and positions as text.
#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

// "D4" or "pass". The columns skip I, and the rows count from the bottom.
std::string vertex_name(Vertex vertex, int size);
// Separated by spaces.
std::string vertex_names(const VertexSet& vertices, int size);
// Case-insensitive. Only `read_move` accepts "pass".
Result<Vertex> read_point(std::string_view name, int size);
Result<Vertex> read_move(std::string_view name, int size);

// Rows from the top, the side to move, the ko and each side's captures: "5/1XO2/5/5/5 b - 0 0".
std::string position_text(const Diagram& diagram);
// Also accepts dots for empty points. The fields after the rows are optional.
Result<Diagram> read_position(std::string_view text);
// A stone of a chain that has no liberty, or `nowhere`.
Vertex stone_without_liberty(const Board& board);

// "7.5", "0", "-3".
std::string points_text(double points);
Message side_name(Color side);

}  // namespace qiguan::go
