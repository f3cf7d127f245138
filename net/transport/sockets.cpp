#include "net/transport/sockets.h"

#include <poll.h>

#include <cerrno>

namespace qiguan::net {

int finish_connecting(int socket, Duration timeout, const std::stop_token& stop) {
    constexpr Duration poll_interval{100};
    for (Duration waited{0}; waited < timeout && !stop.stop_requested(); waited += poll_interval) {
        pollfd polled{socket, POLLOUT, 0};
        if (poll(&polled, 1, poll_interval.count()) <= 0) continue;
        int error = 0;
        socklen_t size = sizeof error;
        if (getsockopt(socket, SOL_SOCKET, SO_ERROR, &error, &size) != 0) return errno;
        return error == 0 && (polled.revents & POLLOUT) == 0 ? ECONNREFUSED : error;
    }
    return ETIMEDOUT;
}

int connect_within(int socket, const sockaddr* address, socklen_t size, Duration timeout,
                   const std::stop_token& stop) {
    if (connect(socket, address, size) == 0) return 0;
    return errno == EINPROGRESS ? finish_connecting(socket, timeout, stop) : errno;
}

}  // namespace qiguan::net
