#include "net/transport/tcp.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <array>
#include <cerrno>
#include <string>
#include <utility>

#include "core/os/files.h"
#include "net/transport/sockets.h"

namespace qiguan::net {
namespace {

constexpr Duration tcp_timeout{10'000};

using Candidates = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

std::string host_part(const Address& address) {
    return address.place.substr(0, address.place.rfind(':'));
}

Result<Candidates> resolve(const Address& address) {
    std::string host = host_part(address);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    const std::string port = address.place.substr(address.place.rfind(':') + 1);
    const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (getaddrinfo(host.c_str(), port.c_str(), &hints, &found) != 0)
        return fail("There is no machine called {0}. Check the name.", host);
    return Candidates(found, freeaddrinfo);
}

void enable_option(int socket, int level, int option) {
    const int on = 1;
    setsockopt(socket, level, option, &on, sizeof on);
}

struct Endpoint {
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> port{};
};

// `ask` is getsockname or getpeername.
Endpoint endpoint_of(int socket, decltype(&getsockname) request) {
    Endpoint end;
    sockaddr_storage address{};
    socklen_t size = sizeof address;
    if (request(socket, as_sockaddr(address), &size) == 0)
        getnameinfo(as_sockaddr(address), size, end.host.data(), end.host.size(), end.port.data(),
                    end.port.size(), NI_NUMERICHOST | NI_NUMERICSERV);
    return end;
}

class TcpListener final : public Listener {
public:
    TcpListener(Descriptor socket, Address address) : Listener(std::move(socket), std::move(address)) {}

private:
    Message origin_of(int accepted) const override {
        return Message::verbatim(endpoint_of(accepted, getpeername).host.data());
    }
};

}  // namespace

Result<std::unique_ptr<Listener>> listen_tcp(const Address& address) {
    const auto candidates = resolve(address);
    if (!candidates) return candidates.failure();
    int error = 0;
    for (const addrinfo* at = candidates->get(); at && error != EADDRINUSE; at = at->ai_next) {
        Descriptor socket = open_socket(at->ai_family);
        enable_option(socket.get(), SOL_SOCKET, SO_REUSEADDR);  // a killed host can come straight back
        enable_option(socket.get(), IPPROTO_TCP, TCP_NODELAY);  // accepted sockets inherit it
        if (bind(socket.get(), at->ai_addr, at->ai_addrlen) == 0 &&
            listen(socket.get(), listen_backlog) == 0) {
            const std::string port = endpoint_of(socket.get(), getsockname).port.data();
            return std::make_unique<TcpListener>(std::move(socket),
                                                 Address{Medium::tcp, host_part(address) + ":" + port});
        }
        error = errno;
    }
    if (error == EADDRINUSE) return fail("{0} is in use by another program.", address.place);
    if (error == EADDRNOTAVAIL) return fail("{0} is not an address of this machine.", host_part(address));
    return fail("Cannot listen at {0}: {1}.", address.place, system_error(error));
}

Result<Descriptor> dial_tcp(const Address& address, const std::stop_token& stop) {
    const auto candidates = resolve(address);
    if (!candidates) return candidates.failure();
    int error = 0;
    for (const addrinfo* at = candidates->get(); at; at = at->ai_next) {
        Descriptor socket = open_socket(at->ai_family);
        enable_option(socket.get(), IPPROTO_TCP, TCP_NODELAY);
        error = connect_within(socket.get(), at->ai_addr, at->ai_addrlen, tcp_timeout, stop);
        if (error == 0) return socket;
    }
    if (error == ECONNREFUSED) return fail("Nobody is hosting at {0}.", address.place);
    if (error == ETIMEDOUT || error == EHOSTUNREACH || error == ENETUNREACH)
        return fail("{0} does not answer. Check the network and any firewall.", address.place);
    return fail("Cannot reach {0}: {1}.", address.place, system_error(error));
}

}  // namespace qiguan::net
