// A file's ending chooses the format in which a game is written.
#pragma once

#include <string>
#include <string_view>

#include "core/game/game_kind.h"

namespace qiguan {

// The game's format of that ending, if it has one that is written. Any format is text, so .txt names none.
const RecordFormat* writer_named_by(const GameKind& kind, std::string_view path);
bool names_layout_file(const GameKind& kind, std::string_view path);
// Whether it is that of a save, a layout or any record format. What a file is, only its content decides.
bool has_record_extension(const Catalog& catalog, std::string_view path);
// Refuses the ending of any format in which this game cannot be written. An unknown ending is for a save.
Result<void> check_ending(const Catalog& catalog, const GameKind& kind, std::string_view path);

}  // namespace qiguan
