#include "core/formats/pgn_scanner.h"

#include <string>
#include <utility>

#include "core/base/text.h"

namespace qiguan::pgn {
namespace {

constexpr CharacterSet value_stops = "\"\\\r\n";
constexpr CharacterSet escapable = "\"\\";

bool is_name_character(char character) {
    return (character >= 'A' && character <= 'Z') || (character >= 'a' && character <= 'z') ||
           (character >= '0' && character <= '9') || character == '_';
}

}  // namespace

void Scanner::load_wide_character() {
    while (at_ + length_ < text_.size() && (text_[at_ + length_] & 0xc0) == 0x80) ++length_;
    const auto lead = static_cast<unsigned char>(current_);
    current_ = other_character;
    const bool is_hanzi = lead >= 0xe4 && lead <= 0xe9;
    if (is_hanzi || length_ > 3) return;
    char32_t code_point = lead & (length_ == 2 ? 0x1f : 0x0f);
    for (std::size_t index = 1; index < length_; ++index)
        code_point = code_point << 6 | (text_[at_ + index] & 0x3f);

    // Numbers in circles or with a stop, such as ① and ⒈, only number the moves.
    const bool is_blank = code_point == 0xfffd || code_point == 0xfeff || code_point == 0x200b ||
                          (code_point >= 0x2460 && code_point <= 0x249b);
    const char32_t folded = is_blank ? U' ' : fold_width(code_point);
    if (folded < 0x80) current_ = static_cast<char>(folded);
}

// Real files leave quotes and backslashes unescaped, so a value
// ends only at a quote before the bracket, or else with its line.
std::optional<Facts::value_type> scan_tag(Scanner& scanner) {
    if (scanner.peek() != '[') return std::nullopt;
    Scanner ahead = scanner;
    ahead.advance();
    ahead.take_any(spaces);
    const std::string name = fold_width(ahead.take_while(is_name_character));
    ahead.take_any(spaces);
    if (name.empty() || ahead.peek() != '"') return std::nullopt;
    const bool wide_quotes = ahead.at_wide_character();
    ahead.advance();

    std::string value;
    while (value += ahead.take_until(value_stops), escapable.has(ahead.peek())) {
        const bool may_close = ahead.peek() == '"' && (wide_quotes || !ahead.at_wide_character());
        const std::string_view mark = ahead.take();
        const std::string_view gap = may_close ? ahead.take_any(spaces) : "";
        if (may_close && ahead.peek() == ']') {
            ahead.advance();
            break;
        }
        const bool escapes = mark == "\\" && escapable.has(ahead.peek()) && !ahead.at_wide_character();
        value.append(escapes ? ahead.take() : mark).append(gap);
    }
    scanner = ahead;
    return std::pair{name, value};
}

std::string_view scan_comment(Scanner& scanner) {
    const bool to_line_end = scanner.peek() == ';';
    const bool wide_braces = scanner.at_wide_character();
    scanner.advance();
    if (to_line_end) return scanner.take_until(line_ends);
    return scanner.take_while(
        [&](char character) { return character != '}' || (scanner.at_wide_character() && !wide_braces); });
}

}  // namespace qiguan::pgn
