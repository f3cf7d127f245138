#include "net/protocol/key_exchange.h"

#include <utility>

#include "core/base/fields.h"
#include "net/crypto/ristretto.h"
#include "net/protocol/check_words.h"

namespace qiguan::net {

KeyExchange::KeyExchange(Role role, Purpose purpose, std::string_view password, std::string_view session_id)
    : role_(role),
      purpose_(purpose),
      session_id_(from_hex(session_id)),
      scalar_(ristretto::hash_to_scalar(random_hex(key_bytes))) {
    const std::string channel_id = encode_fields(greeting({word_for(purpose_words, purpose)}));
    own_ = {ristretto::multiply(scalar_, cpace::generator(password, channel_id, session_id_)),
            word_for(role_words, role)};
    partners_.associated_data = word_for(role_words, role == Role::host ? Role::guest : Role::host);
}

bool KeyExchange::take_share(std::string_view share) {
    partners_.point = from_hex(share);
    const Bytes shared = ristretto::multiply(scalar_, partners_.point);
    if (shared.empty()) return false;
    session_key_ = role_ == Role::guest ? cpace::session_key(session_id_, shared, own_, partners_)
                                        : cpace::session_key(session_id_, shared, partners_, own_);
    return true;
}

std::string KeyExchange::proof() const {
    return to_hex(cpace::confirmation(session_id_, session_key_, own_));
}

bool KeyExchange::is_partners_proof(std::string_view proof) const {
    return same_secret(proof, to_hex(cpace::confirmation(session_id_, session_key_, partners_)));
}

std::string KeyExchange::derive(std::string_view label) const {
    return hash_of({label, to_hex(session_key_)});
}

SecureLink KeyExchange::secure(std::unique_ptr<Connection> connection) const {
    connection->secure(
        std::make_unique<Cipher>(derive(own_.associated_data), derive(partners_.associated_data)));
    return {std::move(connection), purpose_, derive("rejoin"),
            has_check_words() ? check_words_for(number_from(derive("words"))) : Message()};
}

}  // namespace qiguan::net
