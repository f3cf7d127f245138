// Turns bytes into text. The result is always valid UTF-8 without a byte-order mark: a byte that does not
// decode becomes U+FFFD.
#pragma once

#include <string>
#include <string_view>

#include "core/base/message.h"

namespace qiguan {

inline constexpr std::string_view undecoded_byte = "\ufffd";

// Whether iconv can convert from this charset.
bool is_known_charset(std::string_view name);

// For qiguan's own files and typed input: UTF-8, unless a byte-order mark says UTF-16.
std::string decode_text(std::string_view bytes);

struct DecodedRecord {
    std::string text;
    Message remark;  // points to --encoding, if the charset was guessed or does not fit every byte
};

// For files that other programs wrote. The charset is `chosen` (--encoding), else that of a byte-order mark,
// else the file's own `label`, else UTF-8 if the bytes are valid UTF-8, else uchardet's guess. A label is not
// believed where the text was plainly saved again as UTF-8.
DecodedRecord decode_record(std::string bytes, std::string_view chosen = {}, std::string_view label = {});

// For formats that are not in UTF-8. A character that the charset lacks becomes a question mark.
std::string encode_text(std::string_view text, const char* charset);

}  // namespace qiguan
