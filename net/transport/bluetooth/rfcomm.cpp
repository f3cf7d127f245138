#include "net/transport/bluetooth/rfcomm.h"

#include <bluetooth/bluetooth.h>
#include <bluetooth/rfcomm.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/os/files.h"
#include "net/transport/bluetooth/advertiser.h"
#include "net/transport/bluetooth/bluez.h"
#include "net/transport/sockets.h"

namespace qiguan::net {
namespace {

// The kernel gives up after 30 s, which is all the time that there is to answer a pairing prompt.
constexpr Duration pairing_timeout{35'000};
constexpr Duration shortest_unanswered_prompt{20'000};

// qiguan encrypts the link itself, so the level matters only to pairing: at MEDIUM both ends keep the key.
Result<Descriptor> socket_on(const Adapter& adapter, std::uint8_t level = BT_SECURITY_LOW) {
    Descriptor socket = open_socket(AF_BLUETOOTH, BTPROTO_RFCOMM);
    sockaddr_rc own{AF_BLUETOOTH, adapter.address, 0};
    const bt_security security{level, 0};
    if (!socket || setsockopt(socket.get(), SOL_BLUETOOTH, BT_SECURITY, &security, sizeof security) != 0 ||
        bind(socket.get(), as_sockaddr(own), sizeof own) != 0)
        return fail("Bluetooth cannot be used: {0}.", system_error(errno));
    return socket;
}

class RfcommListener final : public Listener {
public:
    RfcommListener(EventLoop& loop, Descriptor socket, Address address, const Adapter& adapter, int channel,
                   Report report)
        : Listener(std::move(socket), std::move(address)),
          advertiser_(loop, adapter, {{channel}}, std::move(report)) {}

    void announce(const std::optional<Advertisement>& advertisement) override {
        Advertiser::Goal wanted = advertiser_.wanted();
        wanted.service.advertisement = advertisement;
        advertiser_.set_goal(wanted);
    }

    void expect_calls(bool expected) override {
        advertiser_.set_goal({advertiser_.wanted().service, expected});
    }

private:
    Message origin_of(int accepted) const override {
        sockaddr_rc peer{};
        socklen_t size = sizeof peer;
        getpeername(accepted, as_sockaddr(peer), &size);
        return Message::verbatim(device_text(peer.rc_bdaddr));
    }

    Advertiser advertiser_;
};

}  // namespace

Result<std::unique_ptr<Listener>> listen_rfcomm(EventLoop& loop, const Address& address,
                                                Listener::Report report) {
    const auto adapter = find_adapter(address.adapter);
    if (!adapter) return adapter.failure();
    auto socket = socket_on(*adapter);
    if (!socket) return socket.failure();
    // Listening on channel 0 picks a free one.
    sockaddr_rc own{};
    socklen_t size = sizeof own;
    if (listen(socket->get(), listen_backlog) != 0 ||
        getsockname(socket->get(), as_sockaddr(own), &size) != 0)
        return fail("Bluetooth cannot be used: {0}.", system_error(errno));
    return std::make_unique<RfcommListener>(
        loop, *std::move(socket), Address{Medium::bluetooth, device_text(adapter->address), address.adapter},
        *adapter, own.rc_channel, std::move(report));
}

Result<Descriptor> dial_rfcomm(const Address& address, const std::stop_token& stop) {
    const auto adapter = find_adapter(address.adapter);
    if (!adapter) return adapter.failure();
    if (address.place == device_text(adapter->address))
        return fail("{0} is this machine's own address. Type the host's.", address.place);
    // A host that was restarted may be on another channel.
    const auto service = look_up_service(*adapter, address.place, stop);
    if (!service) return service.failure();

    // To bond, this adapter must be pairable too, which takes an agent. One that asks nobody is safe only
    // while no stranger can call the adapter. A host that is not pairable would refuse to bond.
    Bluez daemon(*adapter);
    if (service->bonds && !daemon.is_discoverable())
        daemon.register_agent();
    else
        daemon.forget_departed_agent();
    auto socket = socket_on(*adapter, service->bonds ? BT_SECURITY_MEDIUM : BT_SECURITY_LOW);
    if (!socket) return socket;
    sockaddr_rc host{AF_BLUETOOTH, device_from_text(address.place),
                     static_cast<std::uint8_t>(service->channel)};
    const auto start = std::chrono::steady_clock::now();
    const int error = connect_within(socket->get(), as_sockaddr(host), sizeof host, pairing_timeout, stop);
    // The host has just answered the look-up, so a long wait was for its owner.
    if (error != 0 && std::chrono::steady_clock::now() - start > shortest_unanswered_prompt)
        return fail(
            "{0} did not accept the pairing request in time. Call again, and accept it on that desktop.",
            address.place);
    if (error != 0) return connect_failure(error, address.place);
    return socket;
}

}  // namespace qiguan::net
