#include "net/crypto/oblivious_transfer.h"

#include "net/crypto/ristretto.h"

namespace qiguan::net::oblivious_transfer {
namespace {

// Entry i is encrypted to the public key constant(i) - request. The chooser can know the secret key of only
// one, since two would give it the logarithm of a difference of constants.
Bytes constant(std::size_t index) {
    return ristretto::hash_to_point("qiguan transfer " + std::to_string(index));
}

std::uint8_t pad(std::string_view sender_point, std::size_t index, std::string_view shared_point) {
    return from_hex(hash_of({"pad", to_hex(sender_point), std::to_string(index), to_hex(shared_point)}))
        .front();
}

}  // namespace

std::string request(std::string_view entropy, std::size_t index) {
    return to_hex(
        ristretto::subtract(constant(index), ristretto::multiply_base(ristretto::hash_to_scalar(entropy))));
}

bool is_request(std::string_view message) {
    return ristretto::is_point(from_hex(message));
}

std::string answer(std::string_view entropy, std::string_view request, std::span<const std::uint8_t> table) {
    const Bytes scalar = ristretto::hash_to_scalar(entropy);
    const Bytes point = ristretto::multiply_base(scalar);
    Bytes message = point;
    for (std::size_t index = 0; index < table.size(); ++index) {
        const Bytes key = ristretto::subtract(constant(index), from_hex(request));
        message += static_cast<char>(table[index] ^ pad(point, index, ristretto::multiply(scalar, key)));
    }
    return to_hex(message);
}

bool is_answer(std::string_view message, std::size_t entries) {
    const Bytes bytes = from_hex(message);
    return bytes.size() == ristretto::point_bytes + entries &&
           ristretto::is_point(bytes.substr(0, ristretto::point_bytes));
}

std::uint8_t open(std::string_view entropy, std::size_t index, std::string_view answer) {
    const Bytes bytes = from_hex(answer);
    const Bytes point = bytes.substr(0, ristretto::point_bytes);
    const std::uint8_t entry = bytes.at(ristretto::point_bytes + index);
    return entry ^ pad(point, index, ristretto::multiply(ristretto::hash_to_scalar(entropy), point));
}

}  // namespace qiguan::net::oblivious_transfer
