// Commitments, tokens and proofs, all from libsodium. Everything here is hex text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::net {

inline constexpr std::size_t token_bytes = 16;

std::string random_hex(std::size_t bytes = token_bytes);

// A layout, or a share of the deal.
struct Secret {
    std::string text;
    std::string salt = random_hex();

    // Tells nothing of the text, yet no other text will ever fit it.
    std::string commitment() const;
    bool operator==(const Secret&) const = default;
};

using Secrets = std::vector<Secret>;

// Null if none of them fits.
const Secret* find_opening(const Secrets& secrets, std::string_view commitment);

// Neither player can steer it, since the host's share is committed to before the guest's is shown.
std::uint64_t joint_deal(const Secret& host_share, const Secret& guest_share);

// Shows that `role` knows the token, without giving it away to whoever else may have answered.
std::string proof_of(std::string_view token, std::string_view role, std::string_view host_nonce,
                     std::string_view guest_nonce);

// In a time that tells nothing about either.
bool same_secret(std::string_view one, std::string_view another);

}  // namespace qiguan::net
