// Reads a move as people and programs write it: ICCS, WXF, Chinese or XBoard's algebraic notation.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {

// Every legal move that the text can mean, the likeliest first, or else why it means none. There are
// several when it names a file on which two like pieces stand.
Result<MoveList> read_move(const Position& position, std::string_view text);

// The moves of a word, of which Chinese text may run several together. None if it has no move's shape.
std::vector<std::string> cut_moves(std::string_view word);
// The moves of a list as a book prints it, without their numbers. A word that is no move stays in the list,
// so that playing it gives an error with its place.
std::vector<std::string> split_move_list(std::string_view text);

}  // namespace qiguan::xiangqi
