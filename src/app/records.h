// What the commands that take a record share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "app/arguments.h"
#include "core/storage/record_file.h"

namespace qiguan::app {

inline constexpr std::string_view save_format = "save";

// The values of --to.
std::vector<std::string> written_formats(const Catalog& catalog);

// FILE, read as any game's, or only as that of --game.
Result<RecordFile> file_from(const Arguments& arguments, const Catalog& catalog);
// For commands that show no remarks: says on standard error that the charset may be wrong, and
// what was left out of an archive.
void warn_of_file(const RecordFile& file);
// The game that --index chooses, counted from 0. The first by default.
std::size_t index_from(const Arguments& arguments);

}  // namespace qiguan::app
