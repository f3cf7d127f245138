// The characters, tags and comments of PGN, for the files that split and read it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "core/game/game.h"

namespace qiguan::pgn {

class CharacterSet {
public:
    constexpr CharacterSet(const char* characters) {
        for (; *characters != '\0'; ++characters) members_[*characters] = true;
    }
    // Takes only ASCII, which is all that a Scanner gives.
    constexpr bool has(char character) const { return members_[character & 0x7f]; }

private:
    std::array<bool, 128> members_{};
};

inline constexpr CharacterSet blank_characters = " \t\r\n\v\f\x1a";
inline constexpr CharacterSet spaces = " \t";
inline constexpr CharacterSet line_ends = "\r\n";
inline constexpr CharacterSet word_ends = " \t\r\n\v\f\x1a{}();,";

// Reads text a character at a time. Full-width punctuation counts as its ASCII equivalent, and a byte that
// did not decode as a space, so that it cannot spoil the move beside it.
class Scanner {
public:
    static constexpr char other_character = '\x7f';

    explicit Scanner(std::string_view text) : text_(text) { load_character(); }

    bool at_end() const { return at_ == text_.size(); }
    char peek() const { return current_; }
    bool at_wide_character() const { return length_ > 1; }
    std::size_t offset() const { return at_; }
    std::string_view rest() const { return text_.substr(at_); }

    void advance() {
        at_ += length_;
        load_character();
    }
    std::string_view take() {
        const std::string_view character = text_.substr(at_, length_);
        advance();
        return character;
    }
    template <class Test>
    std::string_view take_while(const Test& test) {
        const std::size_t start = at_;
        while (!at_end() && test(current_)) advance();
        return text_.substr(start, at_ - start);
    }
    std::string_view take_any(const CharacterSet& set) {
        return take_while([&set](char character) { return set.has(character); });
    }
    std::string_view take_until(const CharacterSet& set) {
        return take_while([&set](char character) { return !set.has(character); });
    }

private:
    void load_character() {
        length_ = at_end() ? 0 : 1;
        current_ = at_end() ? '\0' : text_[at_];
        if (static_cast<unsigned char>(current_) >= 0x80) load_wide_character();
    }
    void load_wide_character();

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t length_ = 0;
    char current_ = 0;
};

// Consumes nothing unless a tag starts here.
std::optional<Facts::value_type> scan_tag(Scanner& scanner);
// Starts at a brace or a semicolon. Stops before the closing brace, so that the caller can notice a missing
// one.
std::string_view scan_comment(Scanner& scanner);

}  // namespace qiguan::pgn
