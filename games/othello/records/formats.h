// The kinds of file that hold Othello games.
#pragma once

#include <string_view>

#include "core/game/record_format.h"

namespace qiguan::othello {

// "f5d6c3...", a game to a line or spread over several.
RecordFormat transcript_format();
// The Generic Game Format of the GGS server.
RecordFormat ggf_format();
// The tags of a text's first game, in their order.
Facts read_ggf_tags(std::string_view text);
// PGN with a square for each move, and SGF with GM[2]. These two keep variations and comments.
RecordFormat pgn_format();
RecordFormat sgf_format();
// The French Othello federation's binary database, with the names from the files beside it.
RecordFormat wthor_format();
// The JSON of a game on the Othello Quest server.
RecordFormat quest_format();
// Each position is a game without moves.
RecordFormat obf_format();

}  // namespace qiguan::othello
