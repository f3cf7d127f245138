// One end's part in the CPace exchange that starts every connection, and the keys that come of it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "net/crypto/cpace.h"
#include "net/protocol/connection.h"
#include "net/protocol/messages.h"

namespace qiguan::net {

// Why a guest calls, which decides the password.
enum class Purpose : std::uint8_t {
    ask,      // none: the players compare check words
    code,     // the host's code
    rejoin,   // the key that both saves hold
    upgrade,  // the token of two saves of release 1.0.0, which was no secret, so there are check words too
};
inline constexpr std::array<std::string_view, 4> purpose_words{"ask", "code", "rejoin", "upgrade"};

// What a handshake ends with.
struct SecureLink {
    std::unique_ptr<Connection> connection;
    Purpose purpose = Purpose::ask;
    std::string rejoin_key;  // new, and known to these two ends alone
    Message check_words;     // empty where a secret has proved the partner
};

// Shares and proofs are hex.
class KeyExchange {
public:
    KeyExchange(Role role, Purpose purpose, std::string_view password, std::string_view session_id);

    Purpose purpose() const { return purpose_; }
    bool has_check_words() const { return purpose_ == Purpose::ask || purpose_ == Purpose::upgrade; }
    std::string share() const { return to_hex(own_.point); }
    // The guest sends this before it sees the host's share, so that neither can steer the check words.
    static std::string commitment_to(std::string_view share) { return hash_of({"share", share}); }

    // False if it is no share. The rest requires that it was.
    [[nodiscard]] bool take_share(std::string_view share);
    std::string proof() const;
    bool is_partners_proof(std::string_view proof) const;
    SecureLink secure(std::unique_ptr<Connection> connection) const;

private:
    std::string derive(std::string_view label) const;

    Role role_;
    Purpose purpose_;
    Bytes session_id_;
    Bytes scalar_;
    cpace::Share own_;
    cpace::Share partners_;
    Bytes session_key_;
};

}  // namespace qiguan::net
