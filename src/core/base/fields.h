// A line as a list of fields, for saves and the wire. Fields are separated by spaces. One that is empty, or
// holds a space, a quote or a control character, is quoted, with the escapes \" \\ and \n.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace qiguan {

using Fields = std::vector<std::string>;

// Control characters other than a newline become spaces. No line ending is added.
std::string encode_fields(const Fields& fields);
// Adds one field to the last line of a text.
void append_field(std::string& text, std::string_view field);
Result<Fields> decode_fields(std::string_view line);

}  // namespace qiguan
