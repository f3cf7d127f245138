#include "net/crypto/commitment.h"

#include <sodium.h>

#include "core/base/fields.h"

namespace qiguan::net {
namespace {

Bytes box_key(std::string_view seed) {
    return from_hex(hash_of({"box", seed}));
}

}  // namespace

std::string Secret::commitment() const {
    return hash_of({"seal", salt, text});
}

std::string Secret::boxed(std::string_view seed) const {
    const std::string plain = encode_fields({text, salt});
    const std::string nonce = random_hex(crypto_secretbox_NONCEBYTES);
    Bytes box(plain.size() + crypto_secretbox_MACBYTES, '\0');
    crypto_secretbox_easy(writable(box), raw(plain), plain.size(), raw(from_hex(nonce)), raw(box_key(seed)));
    return nonce + to_hex(box);
}

std::optional<Secret> Secret::unbox(std::string_view box, std::string_view seed) {
    const Bytes bytes = from_hex(box);
    if (bytes.size() < crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES) return std::nullopt;
    const Bytes sealed = bytes.substr(crypto_secretbox_NONCEBYTES);
    std::string plain(sealed.size() - crypto_secretbox_MACBYTES, '\0');
    if (crypto_secretbox_open_easy(writable(plain), raw(sealed), sealed.size(), raw(bytes),
                                   raw(box_key(seed))) != 0)
        return std::nullopt;
    const auto fields = decode_fields(plain);
    if (!fields || fields->size() != 2) return std::nullopt;
    return Secret{fields->front(), fields->back()};
}

const Secret* find_opening(const Secrets& secrets, std::string_view commitment) {
    for (const Secret& secret : secrets)
        if (secret.commitment() == commitment) return &secret;
    return nullptr;
}

std::string chain_link(std::string_view seed, std::size_t index) {
    std::string link = hash_of({"chain", seed});
    for (std::size_t at = chain_length; at > index; --at) link = link_before(link);
    return link;
}

std::string link_before(std::string_view link) {
    return hash_of({"link", link});
}

}  // namespace qiguan::net
