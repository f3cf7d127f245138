// Commitments: to a layout, and to a run of random values. Everything here is hex text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/crypto/hash.h"

namespace qiguan::net {

struct Secret {
    std::string text;
    std::string salt = random_hex(nonce_bytes);

    // Tells nothing of the text, yet no other text will ever fit it.
    std::string commitment() const;
    // Encrypted, for whoever has the seed.
    std::string boxed(std::string_view seed) const;
    static std::optional<Secret> unbox(std::string_view box, std::string_view seed);
};

using Secrets = std::vector<Secret>;

// Null if none of them fits.
const Secret* find_opening(const Secrets& secrets, std::string_view commitment);

// A hash chain. Link 0 commits to the others, and each hashes to the one before it, so they can be shown one
// at a time.
inline constexpr std::size_t chain_length = 64;
std::string chain_link(std::string_view seed, std::size_t index);
std::string link_before(std::string_view link);

}  // namespace qiguan::net
