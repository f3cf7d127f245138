#include "net/crypto/commitment.h"

#include <sodium.h>

#include <array>
#include <cstdlib>
#include <initializer_list>
#include <span>

namespace qiguan::net {
namespace {

using Digest = std::array<unsigned char, crypto_generichash_BYTES>;

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) std::abort();  // it fails only where the system has no source of randomness
}

std::string to_hex(std::span<const unsigned char> bytes) {
    std::string hex(2 * bytes.size() + 1, '\0');
    sodium_bin2hex(hex.data(), hex.size(), bytes.data(), bytes.size());
    hex.pop_back();
    return hex;
}

// BLAKE2b. Each part goes in with its length, so that no two lists give the same bytes.
Digest digest_of(std::initializer_list<std::string_view> parts) {
    start_sodium();
    std::string bytes;
    for (const std::string_view part : parts) bytes.append(std::to_string(part.size()) + ":").append(part);
    Digest digest{};
    crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                       bytes.size(), nullptr, 0);
    return digest;
}

}  // namespace

std::string random_hex(std::size_t bytes) {
    start_sodium();
    std::vector<unsigned char> random(bytes);
    randombytes_buf(random.data(), random.size());
    return to_hex(random);
}

std::string Secret::commitment() const {
    return to_hex(digest_of({"seal", salt, text}));
}

const Secret* find_opening(const Secrets& secrets, std::string_view commitment) {
    for (const Secret& secret : secrets)
        if (secret.commitment() == commitment) return &secret;
    return nullptr;
}

std::uint64_t joint_deal(const Secret& host_share, const Secret& guest_share) {
    const Digest digest = digest_of({"deal", host_share.text, guest_share.text});
    std::uint64_t deal = 0;
    for (std::size_t index = 0; index < sizeof deal; ++index) deal = deal << 8 | digest[index];
    return deal;
}

std::string proof_of(std::string_view token, std::string_view role, std::string_view host_nonce,
                     std::string_view guest_nonce) {
    return to_hex(digest_of({"proof", token, role, host_nonce, guest_nonce}));
}

bool same_secret(std::string_view one, std::string_view another) {
    const Digest first = digest_of({one});
    const Digest second = digest_of({another});
    return sodium_memcmp(first.data(), second.data(), first.size()) == 0;
}

}  // namespace qiguan::net
