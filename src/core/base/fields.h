// A line as a list of fields, for saves and the wire. Blanks part the fields; one that is empty or holds
// a blank, a quote or a control character is quoted, with \" \\ and \n inside.
#pragma once

#include <string>
#include <vector>

#include "core/base/result.h"

namespace qiguan {

using Fields = std::vector<std::string>;

// Control characters other than a newline become blanks. The line has no ending.
std::string encode_fields(const Fields& fields);
Result<Fields> decode_fields(std::string_view line);

}  // namespace qiguan
