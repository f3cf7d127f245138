#include "net/transport/stream.h"

#include <sys/socket.h>

#include "net/transport/bluetooth/adapter.h"
#include "net/transport/bluetooth/rfcomm.h"
#include "net/transport/tcp.h"
#include "net/transport/unix_socket.h"

namespace qiguan::net {

std::optional<Stream> Listener::accept() {
    Descriptor accepted(accept4(socket_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (!accepted) return std::nullopt;
    Message origin = origin_of(accepted.get());
    return Stream{std::move(accepted), std::move(origin)};
}

Result<void> check_medium(const Address& address) {
    if (address.medium != Medium::bluetooth) return {};
    if (const auto adapter = find_adapter(address.adapter); !adapter) return adapter.failure();
    return {};
}

Result<std::unique_ptr<Listener>> listen_at(EventLoop& loop, const Address& address,
                                            Listener::Report report) {
    switch (address.medium) {
        case Medium::bluetooth: return listen_rfcomm(loop, address, std::move(report));
        case Medium::tcp: return listen_tcp(address);
        case Medium::socket: break;
    }
    return listen_local(address);
}

Result<Descriptor> dial(const Address& address, const std::stop_token& stop) {
    switch (address.medium) {
        case Medium::bluetooth: return dial_rfcomm(address, stop);
        case Medium::tcp: return dial_tcp(address, stop);
        case Medium::socket: break;
    }
    return dial_local(address, stop);
}

}  // namespace qiguan::net
