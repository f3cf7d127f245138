// Encrypts the lines of a connection with libsodium's secretstream, one stream each way. A frame that is
// altered, dropped, replayed or out of order does not decrypt.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "net/crypto/hash.h"

namespace qiguan::net {

class Cipher {
public:
    // The keys are hex.
    Cipher(std::string_view sending_key, std::string_view receiving_key);
    ~Cipher();

    // A frame is base64. Its text is padded, so that its length does not tell one move from another.
    std::string encrypt(std::string_view text);
    std::optional<std::string> decrypt(std::string_view frame);

    // The longest frame that a text of this size can give.
    static std::size_t frame_size(std::size_t text_size);

private:
    struct Streams;

    std::unique_ptr<Streams> streams_;
    Bytes header_;         // until it has gone out with the first frame
    Bytes receiving_key_;  // until the first frame has come in
};

}  // namespace qiguan::net
