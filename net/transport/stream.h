// Byte streams over any medium: the host listens, the guest dials, and both get a non-blocking socket.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/os/event_loop.h"
#include "net/transport/address.h"

namespace qiguan::net {

// What a search shows of a host that waits for a guest.
struct Advertisement {
    std::string name;
    std::string game;  // its id

    bool operator==(const Advertisement&) const = default;
};

struct DiscoveredHost {
    Address address;
    Advertisement advertisement;
    std::string device;  // the name of a Bluetooth host's computer, if it told

    bool operator==(const DiscoveredHost&) const = default;
};

struct Stream {
    Descriptor socket;
    Message origin;  // where it comes from, by the system's word and not the caller's
};

class Listener {
public:
    // Hears why guests cannot reach the listener, and an empty message once they can again.
    using Report = std::function<void(const Message& trouble)>;

    virtual ~Listener() = default;

    // With what the host left open filled in: the port, the socket's name, the adapter's BDADDR.
    const Address& address() const { return address_; }
    // Readable when somebody calls.
    int socket() const { return socket_.get(); }
    std::optional<Stream> accept();

    // Lets searches find this host, or no longer.
    virtual void announce(const std::optional<Advertisement>& /*advertisement*/) {}
    // Whether a call is awaited. A Bluetooth adapter is visible to others only then.
    virtual void expect_calls(bool /*expected*/) {}

protected:
    Listener(Descriptor socket, Address address) : socket_(std::move(socket)), address_(std::move(address)) {}

    virtual Message origin_of(int accepted) const = 0;

private:
    Descriptor socket_;
    Address address_;
};

// Whether this machine has what the address needs: for Bluetooth, an adapter that is on.
Result<void> check_medium(const Address& address);

Result<std::unique_ptr<Listener>> listen_at(EventLoop& loop, const Address& address, Listener::Report report);

// Blocks, so it belongs on an DetachedTask.
Result<Descriptor> dial(const Address& address, const std::stop_token& stop);

}  // namespace qiguan::net
