// Opens a weights file that the player names, so that engines handle only bytes.
#pragma once

#include <string>
#include <string_view>

#include "search/gzip.h"

namespace qiguan::search {

// For Option::read_other: the absolute path of a readable file. An empty path stays empty.
Result<std::string> read_weights_path(std::string_view typed);

// The file's contents, gunzipped if need be. A failure names the file.
Result<std::string> read_weights_file(const std::string& path, const Unpacking& go_on);

// A failure that puts the file's name before the reason.
Failure refuse_weights(const std::string& path, const Message& reason);

}  // namespace qiguan::search
