// Points and positions as text.
#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

// "D4" or "pass". The columns skip I, and the rows count from the bottom.
std::string vertex_name(Vertex vertex, int size);
// With a space between them.
std::string vertex_names(const VertexSet& vertices, int size);
// Either letter case. A pass is no point.
Result<Vertex> read_point(std::string_view name, int size);
Result<Vertex> read_move(std::string_view name, int size);

// Rows from the top, the side to move, the ko and each side's captures: "5/1XO2/5/5/5 b - 0 0".
std::string position_text(const Diagram& diagram);
// Also takes dots for empty points, and leaves all but the rows optional.
Result<Diagram> read_position(std::string_view text);
// A stone of a chain that has no liberty, or `nowhere`.
Vertex smothered_stone(const Board& board);

// "7.5", "0", "-3".
std::string points_text(double points);
Message side_name(Color side);

}  // namespace qiguan::go
