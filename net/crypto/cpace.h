// CPace, a password-authenticated key exchange, as in draft-irtf-cfrg-cpace-21: the suite
// CPACE-RISTR255-SHA512, with an initiator and a responder. A recording allows no guess at the password, and
// whoever takes part in an exchange gets one.
#pragma once

#include <string_view>

#include "net/crypto/hash.h"

namespace qiguan::net::cpace {

// What one party sends: the draft's Y and AD.
struct Share {
    Bytes point;
    Bytes associated_data;
};

Bytes generator(std::string_view password, std::string_view channel_id, std::string_view session_id);
// The draft's ISK. `shared_point` is one party's scalar times the other's point.
Bytes session_key(std::string_view session_id, std::string_view shared_point, const Share& initiator,
                  const Share& responder);
// The tag by which the sender of a share shows that it has the session key: HMAC-SHA-512.
Bytes confirmation(std::string_view session_id, std::string_view session_key, const Share& sent);

}  // namespace qiguan::net::cpace
