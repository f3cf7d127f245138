// What the commands that take a record share.
#pragma once

#include "app/arguments.h"
#include "core/storage/record_file.h"

namespace qiguan::app {

// FILE, read as any game's, or only as that of --game.
Result<RecordFile> file_from(const Arguments& arguments, const Catalog& catalog);
// That of --index, counted from 0, or else the first.
std::size_t index_from(const Arguments& arguments);

}  // namespace qiguan::app
