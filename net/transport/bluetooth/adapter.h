// This machine's Bluetooth adapters, and the errors for one that cannot be used.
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

// The named adapter, or the first that is on. bind and listen succeed even with no adapter, so every caller
// checks here first.
Result<Adapter> find_adapter(const std::string& name);

std::string device_text(const bdaddr_t& device);
bdaddr_t device_from_text(const std::string& text);

Failure radio_off();
Failure radio_blocked();
// The message for an errno value from connecting to another device.
Failure connect_failure(int error, const std::string& device);

}  // namespace qiguan::net
