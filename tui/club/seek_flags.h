// Reads what follows `seek`: a game, and flags as on the command line.
#pragma once

#include <string_view>

#include "net/club/protocol.h"

namespace qiguan::tui {

// By its id, or by its name in Chinese.
Result<const GameKind*> game_named(const Catalog& catalog, std::string_view word);
Result<club::Seek> read_seek(const Catalog& catalog, const Fields& words);
// "anyone", "computer" or a member's name.
club::Place place_named(std::string_view word, int level);

}  // namespace qiguan::tui
