// The club a line at a time, without curses: for screen readers, dumb terminals and scripts.
#pragma once

#include "net/club/client.h"
#include "tui/context.h"

namespace qiguan::tui {

// Reads commands from standard input until `leave` or its end. Fails if the club sends the member away.
Result<void> club_plain(Context& context, club::Client& client);

}  // namespace qiguan::tui
