#include "core/base/fields.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/base/text.h"

namespace qiguan {
namespace {

bool is_blank_or_control(char byte) {
    return static_cast<unsigned char>(byte) <= ' ' || byte == '\x7f';
}

std::string encode_field(const std::string& field) {
    const auto is_special = [](char byte) {
        return is_blank_or_control(byte) || byte == '"' || byte == '\\';
    };
    if (!field.empty() && std::ranges::none_of(field, is_special)) return field;
    std::string quoted = "\"";
    for (const char byte : field) {
        if (byte == '"' || byte == '\\' || byte == '\n') quoted += '\\';
        quoted += byte == '\n' ? 'n' : is_blank_or_control(byte) ? ' ' : byte;
    }
    return quoted + '"';
}

// Takes a quoted field off the front of the line.
Result<std::string> take_quoted(std::string_view& line) {
    std::string field;
    for (std::size_t at = 1; at < line.size(); ++at) {
        if (line[at] == '"') {
            line.remove_prefix(at + 1);
            return field;
        }
        const bool escaped = line[at] == '\\' && at + 1 < line.size();
        if (escaped) ++at;
        field += escaped && line[at] == 'n' ? '\n' : line[at];
    }
    return fail("A quotation mark is not closed.");
}

}  // namespace

std::string encode_fields(const Fields& fields) {
    std::string line;
    for (const std::string& field : fields) line += (line.empty() ? "" : " ") + encode_field(field);
    return line;
}

Result<Fields> decode_fields(std::string_view line) {
    Fields fields;
    for (line = trim(line); !line.empty(); line = trim(line)) {
        if (line.front() == '"') {
            auto field = take_quoted(line);
            if (!field) return field.failure();
            fields.push_back(*std::move(field));
        } else {
            const auto [word, rest] = split_first_word(line);
            fields.emplace_back(word);
            line = rest;
        }
    }
    return fields;
}

}  // namespace qiguan
