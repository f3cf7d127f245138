// Hashing, randomness and hex, from libsodium. On the wire and in saves, every key and hash is hex text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace qiguan::net {

using Bytes = std::string;

inline constexpr std::size_t key_bytes = 32;
inline constexpr std::size_t nonce_bytes = 16;

// libsodium must be started before any other call to it. Every function of this file does so.
void start_sodium();
// Bytes as libsodium takes them.
inline const unsigned char* raw(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}
inline unsigned char* writable(Bytes& bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

std::string to_hex(std::string_view bytes);
// Empty unless the text is lower-case hex.
Bytes from_hex(std::string_view hex);
std::string random_hex(std::size_t bytes);

// BLAKE2b-256, in hex. Each part goes in with its length, so that no two lists give the same bytes.
std::string hash_of(std::initializer_list<std::string_view> parts);
// The first eight bytes of a hash, big-endian.
std::uint64_t number_from(std::string_view hash);
Bytes sha512(std::string_view bytes);

// In a time that tells nothing about either.
bool same_secret(std::string_view one, std::string_view another);

}  // namespace qiguan::net
