// Byte streams over any medium: the host listens, the guest dials, and both get a non-blocking socket.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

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
    std::string device;  // the name of a Bluetooth host's computer, if it gave one

    bool operator==(const DiscoveredHost&) const = default;
};

struct Stream {
    Descriptor socket;
    Message origin;  // the peer's address or account, as the kernel reports it
};

class Listener {
public:
    // Called with the reason why guests cannot reach the listener, and with an empty message once they can
    // again.
    using Report = std::function<void(const Message& trouble)>;

    virtual ~Listener() = default;

    // The full address, including the port, socket name or BDADDR that was chosen automatically.
    const Address& address() const { return address_; }
    // Readable when a connection is waiting.
    int socket() const { return socket_.get(); }
    std::optional<Stream> accept();

    // Starts advertising this host, or with no advertisement stops.
    virtual void announce(const std::optional<Advertisement>& /*advertisement*/) {}
    // Whether a guest is awaited. A Bluetooth adapter is discoverable only then.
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

// Blocks, so run it in a DetachedTask.
Result<Descriptor> dial(const Address& address, const std::stop_token& stop);

}  // namespace qiguan::net
