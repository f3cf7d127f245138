// The words that the writer and the reader of saves must agree on.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace qiguan::save_keywords {

inline constexpr std::string_view signature = "qiguan-save";

// In the order of the enums.
using Words = std::array<std::string_view, 3>;
inline constexpr Words player_types{"human", "computer", "remote"};
inline constexpr Words endings{"resignation", "agreement", "time"};

// After `with`. Any other such line is a link's.
inline constexpr std::string_view recorded = "recorded";
inline constexpr std::string_view head_start = "head-start";
inline constexpr std::string_view had_help = "had-help";

template <class Enum>
std::string word(const Words& words, Enum value) {
    return std::string(words[static_cast<std::size_t>(value)]);
}

}  // namespace qiguan::save_keywords
