// A file of weights that the player names. It is opened here, so that an engine sees only its bytes.
#pragma once

#include <string>

#include "search/gzip.h"

namespace qiguan::search {

// For Option::read_other: the absolute path of a file that can be read, or nothing for nothing.
Result<std::string> read_weights_path(std::string_view typed);

// The bytes, unpacked if they are packed. A failure names the file.
Result<std::string> read_weights_file(const std::string& path, const Unpacking& go_on);

// A reason to refuse the file's contents, with its name.
Failure refuse_weights(const std::string& path, const Message& reason);

}  // namespace qiguan::search
