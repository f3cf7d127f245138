// Reads a move as people and programs write it: ICCS, WXF, Chinese or XBoard's algebraic notation.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {

// Notations that look like the usual ones, so that only a whole game tells them apart.
enum class Convention : std::uint8_t {
    usual,
    ranks_from_one,  // points run from a1 to i10, as in PyChess and Fairy-Stockfish
    vietnamese,      // P2-5 is C2=5, M8.7 is H8+7, and X1/2 is R1-2
};

// Every legal move that the text can mean, the likeliest first, or the reason why there is none. It is
// ambiguous when it names a file on which two like pieces stand.
Result<MoveList> read_move(const Position& position, std::string_view text,
                           Convention convention = Convention::usual);

// Splits a word into moves, since Chinese text may run several together. Empty if it does not look like a
// move in any convention. A Chinese move with a mistyped character does look like one.
std::vector<std::string> cut_moves(std::string_view word);
// Splits a printed move list, and drops the move numbers. A word that is not a move is kept, so that playing
// it reports an error at the right place.
std::vector<std::string> split_move_list(std::string_view text);

}  // namespace qiguan::xiangqi
