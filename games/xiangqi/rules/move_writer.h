// Writes moves in ICCS (h2e2), WXF (C2=5) and Chinese (炮二平五). The parser shares the helpers at the end.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "games/xiangqi/rules/position.h"
#include "search/fixed_list.h"

namespace qiguan::xiangqi {

std::string write_iccs(Move move);
// Only the one spelling that `write_iccs` gives. The move may be illegal.
std::optional<Move> read_iccs(std::string_view text);

// These take the position before the move, which must be legal.
std::string write_wxf(const Position& position, Move move);
std::string write_chinese(const Position& position, Move move);

// Each side numbers the files from 1 at its own right.
constexpr int file_number(Color side, int file) {
    return side == red ? file_count - file : file + 1;
}

// Whether an advance or retreat is written as a number of ranks. Other roles name the destination file.
constexpr bool moves_straight(Role role) {
    return role != advisor && role != elephant && role != horse;
}

using Tandem = search::FixedList<Square, 5>;

// The pieces that share a file with another of `pieces`, in notation order: from the mover's right, and on
// each file from the front.
Tandem tandem_order(Color side, Bitboard pieces);

}  // namespace qiguan::xiangqi
