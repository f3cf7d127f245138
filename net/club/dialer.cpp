#include "net/club/dialer.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>
#include <utility>

#include "core/os/files.h"
#include "net/club/protocol.h"
#include "net/transport/unix_socket.h"

namespace qiguan::club {
namespace {

// One byte, with room for one descriptor.
struct DescriptorMessage {
    char byte = 0;
    iovec data{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr header{
        .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
};

// An empty descriptor goes as the byte alone.
void send_descriptor(int channel, const Descriptor& descriptor) {
    DescriptorMessage message;
    const int number = descriptor.get();
    const cmsghdr rights{
        .cmsg_len = CMSG_LEN(sizeof number), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    std::memcpy(message.control.data(), &rights, sizeof rights);
    std::memcpy(message.control.data() + CMSG_LEN(0), &number, sizeof number);
    if (!descriptor) message.header.msg_controllen = 0;
    sendmsg(channel, &message.header, MSG_NOSIGNAL);
}

Descriptor receive_descriptor(int channel) {
    DescriptorMessage message;
    int number = -1;
    if (TEMP_FAILURE_RETRY(recvmsg(channel, &message.header, MSG_CMSG_CLOEXEC)) == 1 &&
        message.header.msg_controllen > 0)
        std::memcpy(&number, message.control.data() + CMSG_LEN(0), sizeof number);
    return Descriptor(number);
}

// It lets go of the terminal, so that neither Ctrl-C reaches it nor sshd waits for it.
[[noreturn]] void dial_on_request(int channel, const Dialer& dial) {
    setsid();
    prctl(PR_SET_DUMPABLE, 0);
    dup2(channel, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    for (char request = 0; ::read(STDIN_FILENO, &request, 1) == 1;) {
        const auto socket = dial();
        const Descriptor none;
        send_descriptor(STDIN_FILENO, socket ? *socket : none);
    }
    _exit(0);
}

}  // namespace

Dialer direct_dialer(net::Address address, std::string guest) {
    return [address = std::move(address), guest = std::move(guest)] {
        auto socket = net::dial_local(address, {});
        const std::string hello =
            guest.empty() ? line_of("hello", protocol_version) : line_of("hello", protocol_version, guest);
        // If the club has hung up already, reading tells why.
        if (socket) send(socket->get(), hello.data(), hello.size(), MSG_NOSIGNAL);
        return socket;
    };
}

Result<Dialer> in_own_process(const Dialer& dial) {
    std::array<int, 2> ends{-1, -1};
    const bool is_paired = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
    const auto own_end = std::make_shared<Descriptor>(ends[0]);
    const Descriptor other_end(ends[1]);
    const pid_t child = is_paired ? fork() : -1;
    if (child < 0) return fail("This system cannot confine a guest: {0}.", system_error(errno));
    if (child == 0) dial_on_request(other_end.get(), dial);
    return Dialer([own_end]() -> Result<Descriptor> {
        send(own_end->get(), "", 1, MSG_NOSIGNAL);
        Descriptor socket = receive_descriptor(own_end->get());
        if (!socket) return fail("The club does not answer.");
        return socket;
    });
}

}  // namespace qiguan::club
