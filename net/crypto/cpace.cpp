#include "net/crypto/cpace.h"

#include <sodium.h>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>

#include "net/crypto/ristretto.h"

namespace qiguan::net::cpace {
namespace {

constexpr std::string_view domain = "CPaceRistretto255";
constexpr std::size_t sha512_block_bytes = 128;

// Each part after its length in LEB128.
Bytes lv_cat(std::initializer_list<std::string_view> parts) {
    Bytes joined;
    for (const std::string_view part : parts) {
        std::size_t length = part.size();
        for (; length >= 0x80; length >>= 7) joined += static_cast<char>(length | 0x80);
        (joined += static_cast<char>(length)) += part;
    }
    return joined;
}

Bytes encode(const Share& share) {
    return lv_cat({share.point, share.associated_data});
}

}  // namespace

Bytes generator(std::string_view password, std::string_view channel_id, std::string_view session_id) {
    // Zeros fill the hash's first block, so that the password shares it with nothing that an attacker
    // chooses.
    const std::size_t used = lv_cat({domain, password}).size() + 1;
    const Bytes zeros(sha512_block_bytes - std::min(used, sha512_block_bytes), '\0');
    return ristretto::hash_to_point(lv_cat({domain, password, zeros, channel_id, session_id}));
}

Bytes session_key(std::string_view session_id, std::string_view shared_point, const Share& initiator,
                  const Share& responder) {
    return sha512(lv_cat({std::string(domain).append("_ISK"), session_id, shared_point}) + encode(initiator) +
                  encode(responder));
}

Bytes confirmation(std::string_view session_id, std::string_view session_key, const Share& sent) {
    const Bytes key = sha512(Bytes("CPaceMac").append(session_id).append(session_key));
    const Bytes message = encode(sent);
    Bytes tag(crypto_auth_hmacsha512_BYTES, '\0');
    crypto_auth_hmacsha512_state state;
    crypto_auth_hmacsha512_init(&state, raw(key), key.size());
    crypto_auth_hmacsha512_update(&state, raw(message), message.size());
    crypto_auth_hmacsha512_final(&state, writable(tag));
    return tag;
}

}  // namespace qiguan::net::cpace
