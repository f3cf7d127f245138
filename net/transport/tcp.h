// Streams over TCP.
#pragma once

#include <memory>
#include <stop_token>

#include "net/transport/stream.h"

namespace qiguan::net {

Result<std::unique_ptr<Listener>> listen_tcp(const Address& address);
Result<Descriptor> dial_tcp(const Address& address, const std::stop_token& stop);

}  // namespace qiguan::net
