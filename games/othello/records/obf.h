// OBF, the format of endgame problems: a position to a line, then "move:score;" for each known answer.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/othello/rules/position.h"

namespace qiguan::othello {

struct Problem {
    Position position;
    std::string answers;  // as written
};

// Whether a line of the text, whose width has been folded, looks like a position.
bool has_problem_line(std::string_view text);

// Skips blank lines, comments and titles. A line that looks like a position must be one.
Result<std::vector<Problem>> read_problems(std::string_view bytes);

}  // namespace qiguan::othello
