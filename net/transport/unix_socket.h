// Streams over Unix sockets, for two accounts on one machine.
//
// A waiting host also binds a beacon: an idle socket whose abstract name holds its address, game and player.
// Every account can list those names, and they vanish with their process, so no shared folder is needed.
#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "net/transport/stream.h"

namespace qiguan::net {

Result<std::unique_ptr<Listener>> listen_local(const Address& address);
Result<Descriptor> dial_local(const Address& address, const std::stop_token& stop);
// Whether the socket is missing, or was left behind by a program that has ended.
bool nobody_listens(const Address& address);

// Only hosts with the same $QIGUAN_ROOM are seen.
std::vector<DiscoveredHost> local_hosts();

}  // namespace qiguan::net
