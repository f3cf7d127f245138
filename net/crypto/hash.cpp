#include "net/crypto/hash.h"

#include <sodium.h>

#include <cstdlib>

namespace qiguan::net {

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) std::abort();  // it fails only where the system has no source of randomness
}

std::string to_hex(std::string_view bytes) {
    start_sodium();
    std::string hex(2 * bytes.size() + 1, '\0');
    sodium_bin2hex(hex.data(), hex.size(), raw(bytes), bytes.size());
    hex.pop_back();
    return hex;
}

Bytes from_hex(std::string_view hex) {
    start_sodium();
    Bytes bytes(hex.size() / 2, '\0');
    const bool is_hex = !hex.empty() && sodium_hex2bin(writable(bytes), bytes.size(), hex.data(), hex.size(),
                                                       nullptr, nullptr, nullptr) == 0;
    return is_hex && to_hex(bytes) == hex ? bytes : Bytes();
}

std::string random_hex(std::size_t bytes) {
    start_sodium();
    Bytes random(bytes, '\0');
    randombytes_buf(random.data(), random.size());
    return to_hex(random);
}

std::string hash_of(std::initializer_list<std::string_view> parts) {
    start_sodium();
    Bytes input;
    for (const std::string_view part : parts) input.append(std::to_string(part.size()) + ":").append(part);
    Bytes digest(crypto_generichash_BYTES, '\0');
    crypto_generichash(writable(digest), digest.size(), raw(input), input.size(), nullptr, 0);
    return to_hex(digest);
}

std::uint64_t number_from(std::string_view hash) {
    std::uint64_t number = 0;
    for (const unsigned char byte : from_hex(hash.substr(0, 2 * sizeof number))) number = number << 8 | byte;
    return number;
}

Bytes sha512(std::string_view bytes) {
    start_sodium();
    Bytes digest(crypto_hash_sha512_BYTES, '\0');
    crypto_hash_sha512(writable(digest), raw(bytes), bytes.size());
    return digest;
}

bool same_secret(std::string_view one, std::string_view another) {
    const std::string first = hash_of({one});
    const std::string second = hash_of({another});
    return sodium_memcmp(first.data(), second.data(), first.size()) == 0;
}

}  // namespace qiguan::net
