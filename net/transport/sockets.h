// Socket helpers for Bluetooth, TCP and Unix sockets.
#pragma once

#include <sys/socket.h>

#include <stop_token>

#include "core/os/descriptor.h"
#include "net/transport/timeouts.h"

namespace qiguan::net {

inline constexpr int listen_backlog = 32;

inline Descriptor open_socket(int family, int protocol = 0) {
    return Descriptor(socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, protocol));
}

template <class SocketAddress>
sockaddr* as_sockaddr(SocketAddress& address) {
    return reinterpret_cast<sockaddr*>(&address);
}

// These return 0 or an errno value.
int finish_connecting(int socket, Duration timeout, const std::stop_token& stop);
int connect_within(int socket, const sockaddr* address, socklen_t size, Duration timeout,
                   const std::stop_token& stop);

}  // namespace qiguan::net
