#include "net/crypto/cipher.h"

#include <sodium.h>

#include <utility>

namespace qiguan::net {
namespace {

constexpr std::size_t padding_block = 256;
constexpr std::size_t header_bytes = crypto_secretstream_xchacha20poly1305_HEADERBYTES;
constexpr std::size_t overhead_bytes = crypto_secretstream_xchacha20poly1305_ABYTES;
constexpr int base64_variant = sodium_base64_VARIANT_ORIGINAL;

std::size_t padded_size(std::size_t size) {
    return (size / padding_block + 1) * padding_block;
}

std::string to_base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), base64_variant), '\0');
    sodium_bin2base64(text.data(), text.size(), raw(bytes), bytes.size(), base64_variant);
    text.pop_back();
    return text;
}

Bytes from_base64(std::string_view text) {
    Bytes bytes(text.size(), '\0');
    std::size_t size = 0;
    const int status = sodium_base642bin(writable(bytes), bytes.size(), text.data(), text.size(), nullptr,
                                         &size, nullptr, base64_variant);
    bytes.resize(status == 0 ? size : 0);
    return bytes;
}

}  // namespace

struct Cipher::Streams {
    crypto_secretstream_xchacha20poly1305_state sending;
    crypto_secretstream_xchacha20poly1305_state receiving;
};

Cipher::Cipher(std::string_view sending_key, std::string_view receiving_key)
    : streams_(std::make_unique<Streams>()),
      header_(header_bytes, '\0'),
      receiving_key_(from_hex(receiving_key)) {
    crypto_secretstream_xchacha20poly1305_init_push(&streams_->sending, writable(header_),
                                                    raw(from_hex(sending_key)));
}

Cipher::~Cipher() {
    sodium_memzero(streams_.get(), sizeof *streams_);
}

std::string Cipher::encrypt(std::string_view text) {
    Bytes padded(text);
    padded.resize(padded_size(text.size()));
    sodium_pad(nullptr, writable(padded), text.size(), padding_block, padded.size());
    Bytes sealed(padded.size() + overhead_bytes, '\0');
    crypto_secretstream_xchacha20poly1305_push(&streams_->sending, writable(sealed), nullptr, raw(padded),
                                               padded.size(), nullptr, 0,
                                               crypto_secretstream_xchacha20poly1305_TAG_MESSAGE);
    return to_base64(std::exchange(header_, {}) + sealed);
}

std::optional<std::string> Cipher::decrypt(std::string_view frame) {
    Bytes sealed = from_base64(frame);
    if (!receiving_key_.empty()) {
        if (sealed.size() < header_bytes) return std::nullopt;
        crypto_secretstream_xchacha20poly1305_init_pull(&streams_->receiving, raw(sealed),
                                                        raw(receiving_key_));
        receiving_key_.clear();
        sealed.erase(0, header_bytes);
    }
    if (sealed.size() <= overhead_bytes) return std::nullopt;
    std::string text(sealed.size() - overhead_bytes, '\0');
    std::size_t size = 0;
    if (crypto_secretstream_xchacha20poly1305_pull(&streams_->receiving, writable(text), nullptr, nullptr,
                                                   raw(sealed), sealed.size(), nullptr, 0) != 0 ||
        sodium_unpad(&size, raw(text), text.size(), padding_block) != 0)
        return std::nullopt;
    text.resize(size);
    return text;
}

std::size_t Cipher::frame_size(std::size_t text_size) {
    return sodium_base64_encoded_len(header_bytes + padded_size(text_size) + overhead_bytes, base64_variant) -
           1;
}

}  // namespace qiguan::net
