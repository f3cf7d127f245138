// Unsigned numbers in stored bytes, the most significant byte first.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace qiguan {

inline void append_big_endian(std::string& bytes, std::uint64_t number, int width) {
    while (width-- > 0) bytes += static_cast<char>(number >> 8 * width);
}

// Takes a number off the front of `bytes`, which must be long enough.
inline std::uint64_t take_big_endian(std::string_view& bytes, int width) {
    std::uint64_t number = 0;
    for (int index = 0; index < width; ++index)
        number = number << 8 | static_cast<unsigned char>(bytes[index]);
    bytes.remove_prefix(width);
    return number;
}

}  // namespace qiguan
