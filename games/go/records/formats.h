// Go's kinds of file.
#pragma once

#include <string>
#include <string_view>

#include "core/game/record_format.h"

namespace qiguan::go {

RecordFormat sgf_format();
// These are only read: Tygem's, WBaduk's and PandaNet's.
RecordFormat gib_format();
RecordFormat ngf_format();
RecordFormat ugf_format();

// One game of a decoded SGF file.
Result<Record> read_sgf_game(std::string_view game);
Result<std::string> write_sgf(const Record& record);

}  // namespace qiguan::go
