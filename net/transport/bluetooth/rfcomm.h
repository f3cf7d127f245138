// Streams over Bluetooth RFCOMM.
#pragma once

#include <memory>
#include <stop_token>

#include "net/transport/stream.h"

namespace qiguan::net {

Result<std::unique_ptr<Listener>> listen_rfcomm(EventLoop& loop, const Address& address,
                                                Listener::Report report);
Result<Descriptor> dial_rfcomm(const Address& address, const std::stop_token& stop);

}  // namespace qiguan::net
