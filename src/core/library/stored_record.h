// A record of any game as the library keeps it, so that it opens whatever becomes of the file that it came
// from.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/game/record.h"

namespace qiguan {

// Leaves out what concerns only the reading of a file: its origin, remarks and fault.
std::string write_stored_record(const Record& record);
// Nothing if the text is damaged.
std::optional<Record> read_stored_record(std::string_view text);

}  // namespace qiguan
