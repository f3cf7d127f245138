// Small tools for UTF-8 text, shared by every reader.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qiguan {

// The lines of a text, which end in LF, CRLF or CR. They are found one at a time, because a list of them can
// take sixteen times the memory of the text.
class Lines {
public:
    class Iterator {
    public:
        using value_type = std::string_view;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        explicit Iterator(std::string_view text) : rest_(text) { ++*this; }

        std::string_view operator*() const { return line_; }
        Iterator& operator++();
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return ended_; }

    private:
        std::string_view line_;
        std::string_view rest_;
        bool ended_ = false;
    };

    explicit Lines(std::string_view text) : text_(text) {}

    Iterator begin() const { return Iterator(text_); }
    static std::default_sentinel_t end() { return {}; }

private:
    std::string_view text_;
};

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
// The first word and the trimmed rest.
std::pair<std::string_view, std::string_view> split_first_word(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// These change ASCII letters only.
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);

// The whole text must be the number.
std::optional<int> parse_int(std::string_view text);
std::optional<std::uint64_t> parse_unsigned(std::string_view text);
std::optional<double> parse_decimal(std::string_view text);

// Invalid bytes become U+FFFD.
std::u32string to_code_points(std::string_view text);
std::string to_utf8(std::u32string_view code_points);
bool is_utf8(std::string_view bytes);

// Turns what an input method or a word processor types into its ASCII equivalent: full-width forms, wide and
// no-break spaces, dashes and curly quotes. Zero-width spaces and byte-order marks are dropped.
char32_t fold_width(char32_t code_point);
std::string fold_width(std::string_view text);

// The form in which texts are searched: without differences of letter case or character width.
std::string search_key(std::string_view text);
bool holds_all(std::string_view key, const std::vector<std::string_view>& parts);
// Whether the text contains every word, in that form.
bool holds_words(std::string_view text, std::string_view words);

// Valid UTF-8, with a space for each control character or line break. It is the form in which to keep a name.
std::string one_line(std::string_view text);
// One line that is safe to show: it also lacks the bidirectional overrides, embeddings and isolates, which
// would reorder the rest of the row. Joiners stay, since emoji and Persian are spelt with them.
std::string printable(std::string_view text);
// Printable and cut short, for quoting bad input in an error.
std::string excerpt(std::string_view text);

}  // namespace qiguan
