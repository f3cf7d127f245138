// A text file that the player may have edited, as lines. Those that are not changed keep their bytes,
// whatever they hold, and new ones follow the file's encoding and line ending.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace qiguan {

// Gets a line without its ending: as UTF-8 from a file in UTF-16, and else as it stands, valid or not.
// Returns nothing to keep it, an empty text to remove it, or the line to put in its place.
using LineEdit = std::function<std::optional<std::string>(std::string_view line)>;

std::string with_lines_edited(std::string_view bytes, const LineEdit& edit);
std::string with_line_added(std::string_view bytes, std::string_view line);

}  // namespace qiguan
