#include "core/os/tty.h"

#include <poll.h>
#include <unistd.h>

#include <cstdlib>

namespace qiguan {

bool is_over_ssh() {
    return std::getenv("SSH_CONNECTION") || std::getenv("SSH_TTY");
}

bool is_in_background() {
    const pid_t owner = tcgetpgrp(STDIN_FILENO);
    return owner > 0 && owner != getpgrp();
}

bool output_is_stopped() {
    pollfd polled{STDOUT_FILENO, POLLOUT, 0};
    return poll(&polled, 1, 0) == 0;
}

}  // namespace qiguan
