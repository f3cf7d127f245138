// Turns a file's bytes into UTF-8, whatever wrote them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qiguan {

// The likeliest encoding, by iconv's name, of bytes that are not Unicode.
std::string guess_encoding(std::string_view bytes);

// Nothing if iconv does not know the encoding or the bytes do not fit it.
std::optional<std::string> convert_to_utf8(std::string_view bytes, std::string_view encoding);

// Believes a byte-order mark, then valid UTF-8, then the file's own `label`, and otherwise guesses.
// The result is always valid UTF-8 without a byte-order mark.
std::string decode_text(std::string_view bytes, std::string_view label = {});

}  // namespace qiguan
