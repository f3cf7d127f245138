// Hosting and joining a line at a time. Each plays the game that comes of it, in plain mode.
#pragma once

#include "tui/link/connect_common.h"

namespace qiguan::tui {

Result<void> host_plain(Context& context, const net::HostedGame& start, Seat seat,
                        const net::Address& address, const LinkOptions& link_options);

// An address without a place is searched for: over Bluetooth, and unless `bluetooth_only` on this machine.
Result<void> join_plain(Context& context, const net::Address& address, bool bluetooth_only,
                        const LinkOptions& link_options);

}  // namespace qiguan::tui
