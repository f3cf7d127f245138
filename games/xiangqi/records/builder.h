// Plays the moves of a file through the rules, whatever its format and notation.
#pragma once

#include <string_view>

#include "core/game/record.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// Sets the record's start and its tree from `written`, whose actions are moves as the file spells them.
// A bad move ends its own line: on the main line it is the record's fault, and elsewhere a remark.
void replay_into(Record& record, const Position& start, const MoveTree& written);

// The same for moves in the syntax of PGN, from a FEN or else the usual start. The moves' own result marker
// stands in for a result that the record lacks.
Result<void> replay_movetext(Record& record, std::string_view fen, std::string_view movetext);

// For formats that give a board but not the side to move, which is whoever makes the first move.
// Their moves are in ICCS.
Result<Position> with_first_mover(Position board, const MoveTree& written);

}  // namespace qiguan::xiangqi
