// Where a host can be reached.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace qiguan::net {

enum class Medium : std::uint8_t { bluetooth, tcp, socket };

struct Address {
    Medium medium = Medium::bluetooth;
    // The host's BDADDR, HOST:PORT, or a socket's absolute path or @abstract name. A host may leave it
    // empty for Bluetooth, and for a socket that is found by searching.
    std::string place;
    std::string adapter;  // this end's, as "hci0"; empty for the first that is on

    bool operator==(const Address&) const = default;
};

// Each of these checks what was typed, and returns it in canonical form.
Result<Address> bluetooth_address(std::string_view device, std::string_view adapter = {});
// [HOST:]PORT, where HOST is this machine's loopback unless it is named.
Result<Address> tcp_address(std::string_view typed);
Result<Address> socket_address(std::string_view path);
// Infers the medium from the form of the text.
Result<Address> any_address(std::string_view typed);

// Short enough for a corner of the screen.
Message medium_title(Medium medium);

}  // namespace qiguan::net
