#include "core/base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <system_error>

namespace qiguan {
namespace {

constexpr std::string_view blanks = " \t\r\n\v\f";
constexpr char32_t replacement_character = 0xfffd;

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, number);
    if (error != std::errc{} || end != last) return std::nullopt;
    return number;
}

// Takes one character, or one invalid byte, off the front.
std::optional<char32_t> take_code_point(std::string_view& text) {
    utf8proc_int32_t code_point = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &code_point);
    text.remove_prefix(length > 0 ? length : 1);
    if (length <= 0) return std::nullopt;
    return static_cast<char32_t>(code_point);
}

void append_utf8(std::string& text, char32_t code_point) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
    text.append(reinterpret_cast<const char*>(bytes.data()), length);
}

std::string shift_letters(std::string_view text, char from, char to) {
    std::string shifted(text);
    for (char& letter : shifted)
        if (letter >= from && letter < from + 26) letter = static_cast<char>(letter - from + to);
    return shifted;
}

std::string without_controls(std::string_view text, bool (*is_dropped)(char32_t)) {
    std::string line;
    while (!text.empty()) {
        const char32_t code_point = take_code_point(text).value_or(replacement_character);
        const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(code_point));
        if (category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
            category == UTF8PROC_CATEGORY_ZP)
            line += ' ';
        else if (!is_dropped(code_point))
            append_utf8(line, code_point);
    }
    return line;
}

}  // namespace

Lines::Iterator& Lines::Iterator::operator++() {
    ended_ = rest_.empty();
    line_ = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(line_.size());
    if (rest_.starts_with('\r')) rest_.remove_prefix(1);
    if (rest_.starts_with('\n')) rest_.remove_prefix(1);
    return *this;
}

std::string_view trim(std::string_view text) {
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty();) {
        const auto [word, rest] = split_first_word(text);
        words.push_back(word);
        text = rest;
    }
    return words;
}

std::pair<std::string_view, std::string_view> split_first_word(std::string_view text) {
    text = trim(text);
    const auto end = std::min(text.find_first_of(blanks), text.size());
    return {text.substr(0, end), trim(text.substr(end))};
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data()) text += separator;
        text += part;
    }
    return text;
}

std::string to_lower(std::string_view text) {
    return shift_letters(text, 'A', 'a');
}

std::string to_upper(std::string_view text) {
    return shift_letters(text, 'a', 'A');
}

std::optional<int> parse_int(std::string_view text) {
    return parse_number<int>(text);
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
    return parse_number<std::uint64_t>(text);
}

std::optional<double> parse_decimal(std::string_view text) {
    const auto number = parse_number<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::u32string to_code_points(std::string_view text) {
    std::u32string code_points;
    while (!text.empty()) code_points += take_code_point(text).value_or(replacement_character);
    return code_points;
}

std::string to_utf8(std::u32string_view code_points) {
    std::string text;
    for (const char32_t code_point : code_points) append_utf8(text, code_point);
    return text;
}

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        if (static_cast<unsigned char>(bytes.front()) < 0x80)
            bytes.remove_prefix(1);
        else if (!take_code_point(bytes))
            return false;
    }
    return true;
}

char32_t fold_width(char32_t code_point) {
    if (code_point >= U'！' && code_point <= U'～') return code_point - U'！' + U'!';
    constexpr std::u32string_view typed = U"\u3000\u00a0\u2009\u202f‐‑–—−‘’“”。、";
    constexpr std::u32string_view meant = U"    -----''\"\".,";
    static_assert(typed.size() == meant.size());
    const auto at = code_point < 0x80 ? std::u32string_view::npos : typed.find(code_point);
    return at == std::u32string_view::npos ? code_point : meant[at];
}

std::string fold_width(std::string_view text) {
    std::string folded;
    while (!text.empty()) {
        const char32_t code_point = take_code_point(text).value_or(replacement_character);
        if (code_point != 0xfeff && code_point != 0x200b) append_utf8(folded, fold_width(code_point));
    }
    return folded;
}

std::string search_key(std::string_view text) {
    return to_lower(fold_width(text));
}

bool holds_all(std::string_view key, const std::vector<std::string_view>& parts) {
    return std::ranges::all_of(parts, [key](std::string_view part) { return key.find(part) != key.npos; });
}

bool holds_words(std::string_view text, std::string_view words) {
    return holds_all(search_key(text), split_words(search_key(words)));
}

std::string one_line(std::string_view text) {
    return without_controls(text, [](char32_t /*code_point*/) { return false; });
}

std::string printable(std::string_view text) {
    return without_controls(text, [](char32_t code_point) {
        return (code_point >= 0x202a && code_point <= 0x202e) ||
               (code_point >= 0x2066 && code_point <= 0x206f);
    });
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t most_characters = 40;
    const std::u32string start = to_code_points(text.substr(0, 4 * most_characters + 4));
    return printable(to_utf8(start.substr(0, most_characters))) +
           (start.size() > most_characters ? "..." : "");
}

}  // namespace qiguan
