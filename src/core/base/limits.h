// Past these limits input gets a quick, clear refusal. Below them, time and memory grow in step with it.
#pragma once

#include <cstddef>

namespace qiguan::limits {

inline constexpr std::size_t file_bytes = std::size_t{64} << 20;
inline constexpr std::size_t tree_moves = 2'000'000;
inline constexpr std::size_t collection_games = 4'000'000;
// A position, a move or a line of a header.
inline constexpr std::size_t field_bytes = 4096;
inline constexpr std::size_t nested_variations = 100'000;
inline constexpr std::size_t weights_bytes = std::size_t{1} << 30;
inline constexpr std::size_t wire_line_bytes = 4096;
inline constexpr std::size_t chat_characters = 500;
inline constexpr std::size_t chat_per_second = 10;
inline constexpr std::size_t chat_kept = 1000;

}  // namespace qiguan::limits
