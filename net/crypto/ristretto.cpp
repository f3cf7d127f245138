#include "net/crypto/ristretto.h"

#include <sodium.h>

namespace qiguan::net::ristretto {

Bytes hash_to_point(std::string_view text) {
    Bytes point(point_bytes, '\0');
    crypto_core_ristretto255_from_hash(writable(point), raw(sha512(text)));
    return point;
}

Bytes hash_to_scalar(std::string_view text) {
    Bytes scalar(crypto_core_ristretto255_SCALARBYTES, '\0');
    crypto_core_ristretto255_scalar_reduce(writable(scalar), raw(sha512(text)));
    return scalar;
}

bool is_point(std::string_view bytes) {
    start_sodium();
    return bytes.size() == point_bytes && crypto_core_ristretto255_is_valid_point(raw(bytes)) == 1;
}

Bytes multiply(std::string_view scalar, std::string_view point) {
    Bytes product(point_bytes, '\0');
    const bool done =
        is_point(point) && crypto_scalarmult_ristretto255(writable(product), raw(scalar), raw(point)) == 0;
    return done ? product : Bytes();
}

Bytes multiply_base(std::string_view scalar) {
    start_sodium();
    Bytes product(point_bytes, '\0');
    return crypto_scalarmult_ristretto255_base(writable(product), raw(scalar)) == 0 ? product : Bytes();
}

Bytes subtract(std::string_view point, std::string_view another) {
    if (!is_point(point) || !is_point(another)) return {};
    Bytes difference(point_bytes, '\0');
    crypto_core_ristretto255_sub(writable(difference), raw(point), raw(another));
    return difference;
}

}  // namespace qiguan::net::ristretto
