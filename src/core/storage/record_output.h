// Writes records to files. Writing one game never destroys the other games of a file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/game/game_kind.h"
#include "core/os/file_writer.h"

namespace qiguan {

// The format of that id, if the game writes it. A refusal lists those that it does write.
Result<const RecordFormat*> find_writer(const GameKind& kind, std::string_view id);
// The format that a file's extension asks for, or else the one of id `usual`, or else the first that keeps
// comments. Refuses the extension of a format that cannot be written with them.
Result<const RecordFormat*> writer_for_notes(const GameKind& kind, std::string_view path,
                                             std::string_view usual = {});

bool is_same_file(const std::string& one, const std::string& another);
// The number of games in a file. 0 if it is missing, or is no record.
std::size_t games_in_file(const Catalog& catalog, const std::string& path);
// Refuses a file of several games, which one game would destroy by replacing it.
Result<void> check_not_collection(const Catalog& catalog, const std::string& path);

// As write_file, but it refuses a save that a running copy has open.
Result<void> write_output(const std::string& path, std::string_view bytes, Access access = Access::usual);
// The same for the bytes of one game: it refuses a file of several.
Result<void> write_one_game(const Catalog& catalog, const std::string& path, std::string_view bytes,
                            Access access = Access::usual);

// In the file that the record came from, it takes the place of its old self. A collection that does not have
// it gets it as its last game. Any other file is replaced. Returns the record's new origin.
Result<Origin> write_record(const Catalog& catalog, const std::string& path, const RecordFormat& format,
                            const Record& record);
// Refuses to write a record over its own file, if that has moves that could not be read.
Result<void> check_nothing_is_dropped(const Record& record, const std::string& path);

}  // namespace qiguan
