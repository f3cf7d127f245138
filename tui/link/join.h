// Joining a friend's game: the search for hosts, and the call to one.
#pragma once

#include "tui/link/connect_common.h"
#include "tui/shell.h"

namespace qiguan::tui {

// The name and the code are the settings', which the screen can change. An empty adapter is any.
void open_join(Shell& shell, std::string adapter = {}, Visit visit = {});
void call_host(Shell& shell, const net::Address& address, const Visit& visit);

}  // namespace qiguan::tui
