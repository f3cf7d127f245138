// The SDP record by which a Bluetooth host is recognised: writing it, and looking for it.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "net/transport/bluetooth/adapter.h"
#include "net/transport/stream.h"

namespace qiguan::net {

inline constexpr const char* service_uuid = "9d1c7a52-6b3e-4f08-a1d4-71696775616e";

struct Service {
    int channel = 0;                             // of RFCOMM
    std::optional<Advertisement> advertisement;  // none once the game has begun
    bool bonds = false;                          // the host's adapter is pairable, so it can keep a pairing

    bool operator==(const Service&) const = default;
};

// In the XML that bluetoothd takes.
std::string service_record(const Service& service);

// These block, so run them in a DetachedTask.
Result<Service> look_up_service(const Adapter& adapter, const std::string& device,
                                const std::stop_token& stop);
// The addresses of the visible devices that might be computers. It takes about five seconds.
Result<std::vector<std::string>> nearby_devices(const Adapter& adapter);
// Empty if the device gives no name.
std::string device_name(const Adapter& adapter, const std::string& device);

}  // namespace qiguan::net
