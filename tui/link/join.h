// Joining a friend's game: the search for hosts, and the call to one.
#pragma once

#include <string>

#include "tui/link/connect_common.h"
#include "tui/shell.h"

namespace qiguan::tui {

// The name and the code are the settings', which the screen can change. An empty adapter is any.
void open_join(Shell& shell, std::string adapter = {}, LinkOptions link_options = {});
void call_host(Shell& shell, const net::Address& address, const LinkOptions& link_options);

}  // namespace qiguan::tui
