// Hosting a game for a friend: choosing it, and waiting for them.
#pragma once

#include <memory>

#include "tui/link/connect_common.h"
#include "tui/shell.h"

namespace qiguan::tui {

// Asks for the game, its options and the link.
void open_host(Shell& shell);

struct HostOrder {
    net::HostedGame start;
    Seat seat = Seat::first;
    net::Address address;
    LinkOptions link_options;
};

// Waits for a guest at once. When one comes, `first` closes with all that is above it; null means this
// screen.
void wait_for_guest(Shell& shell, HostOrder order, const Screen* first = nullptr);

// The last step of hosting and of joining.
void start_linked_game(Shell& shell, const Screen& first, std::unique_ptr<Session> session,
                       const LinkOptions& link_options);

}  // namespace qiguan::tui
