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

bool needs_quotes(std::string_view field) {
    return field.empty() || std::ranges::any_of(field, [](char byte) {
               return is_blank_or_control(byte) || byte == '"' || byte == '\\';
           });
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

void append_field(std::string& text, std::string_view field) {
    if (!text.empty() && text.back() != '\n') text += ' ';
    if (!needs_quotes(field)) {
        text += field;
        return;
    }
    text += '"';
    for (const char byte : field) {
        if (byte == '"' || byte == '\\' || byte == '\n') text += '\\';
        text += byte == '\n' ? 'n' : is_blank_or_control(byte) ? ' ' : byte;
    }
    text += '"';
}

std::string encode_fields(const Fields& fields) {
    std::string line;
    for (const std::string& field : fields) append_field(line, field);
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
