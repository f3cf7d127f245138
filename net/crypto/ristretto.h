// The group ristretto255. Points and scalars are 32 bytes each.
#pragma once

#include <cstddef>
#include <string_view>

#include "net/crypto/hash.h"

namespace qiguan::net::ristretto {

inline constexpr std::size_t point_bytes = 32;

// Both start from the SHA-512 of the text. Nobody knows the logarithm of such a point.
Bytes hash_to_point(std::string_view text);
Bytes hash_to_scalar(std::string_view text);

bool is_point(std::string_view bytes);
// These are empty if they are given no point. A product is also empty if it is the neutral element.
Bytes multiply(std::string_view scalar, std::string_view point);
Bytes multiply_base(std::string_view scalar);
Bytes subtract(std::string_view point, std::string_view another);

}  // namespace qiguan::net::ristretto
