// Edits that were not saved when the program had to end, kept as records in the data folder.
#pragma once

#include <optional>
#include <string>

#include "core/game/game_kind.h"

namespace qiguan {

std::string drafts_folder();
bool has_drafts();

// Writes a new file, and returns its path.
Result<std::string> keep_draft(const GameKind& kind, const Record& record);
// The latest draft of the game that was read there.
std::optional<std::string> find_draft(const Origin& origin);
// The draft's game, with the origin of the record that it was made from, and what that record lacks.
Result<Record> read_draft(const GameKind& kind, const std::string& path, const Record& original);
void remove_draft(const std::string& path);

}  // namespace qiguan
