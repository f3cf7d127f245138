// Walks through the lines of a record's text, at a cost that does not depend on how many are blank.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace qiguan {

// Takes the next line that is not blank off the text, and trims it. Empty at the end.
inline std::string_view take_filled_line(std::string_view& text) {
    const auto is_blank = [](char byte) { return static_cast<unsigned char>(byte) <= ' '; };
    const char* const last = text.data() + text.size();
    const char* const begin = std::find_if_not(text.data(), last, is_blank);
    const char* end = std::find_if(begin, last, [](char byte) { return byte == '\n' || byte == '\r'; });
    text = {end, last};
    while (end != begin && is_blank(end[-1])) --end;
    return {begin, end};
}

// Takes everything up to the next separator off the text, and the separator too.
inline std::string_view take_field(std::string_view& text, char separator) {
    const std::string_view field = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    return field;
}

// The line on which a part of the text begins, counted from 1.
inline std::size_t line_number_of(std::string_view part, std::string_view text) {
    const auto feeds = std::count(text.data(), part.data(), '\n');
    return 1 + (feeds > 0 ? feeds : std::count(text.data(), part.data(), '\r'));
}

}  // namespace qiguan
