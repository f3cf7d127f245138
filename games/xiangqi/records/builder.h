// Plays the moves of a file through the rules, whatever its format and notation.
#pragma once

#include <string_view>

#include "core/formats/pgn.h"
#include "core/game/record.h"
#include "games/xiangqi/rules/move_parser.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// Moves in any notation, and a FEN above them.
pgn::Dialect movetext_dialect();

// The number of plies at the start of the main line that can be played, up to `most`.
int playable_plies(Position position, const MoveTree& written, Convention convention, int most);

// Sets the record's start and its tree from `written`, whose actions are moves as the file spells them.
// A bad move ends its own line: on the main line it is the record's fault, and elsewhere a remark.
void replay_into(Record& record, const Position& start, const MoveTree& written,
                 Convention convention = Convention::usual);

// The same for moves in the syntax of PGN, from a FEN or else the usual start. The moves' own result marker
// stands in for a result that the record lacks. The convention is `likeliest`, unless another reads further.
Result<void> replay_movetext(Record& record, std::string_view fen, std::string_view movetext,
                             Convention likeliest = Convention::usual);

// For formats whose word on the side to move cannot be trusted: it is whoever makes the first move, and only
// without one the board's own. Their moves are in ICCS.
Result<Position> with_first_mover(Position board, const MoveTree& written);

}  // namespace qiguan::xiangqi
