// This machine's Bluetooth adapters, and what to tell the player when one does not serve.
#pragma once

#include <bluetooth/bluetooth.h>

#include <string>

#include "core/base/result.h"

namespace qiguan::net {

struct Adapter {
    int number = 0;
    bdaddr_t address{};

    std::string name() const { return "hci" + std::to_string(number); }
};

// The named adapter, or the first that is on. Sockets bind and listen happily with no adapter at all, so
// everything asks here first.
Result<Adapter> find_adapter(const std::string& name);

std::string device_text(const bdaddr_t& device);
bdaddr_t device_from_text(const std::string& text);

Failure radio_off();
Failure radio_blocked();
// What an errno value from a call to another device means.
Failure call_failure(int error, const std::string& device);

}  // namespace qiguan::net
