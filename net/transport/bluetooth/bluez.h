// A connection to bluetoothd, for one adapter. Its calls block. bluetoothd forgets the record and the agent
// when the connection closes, even if the program is killed.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "net/transport/bluetooth/sdp_record.h"

struct sd_bus;

namespace qiguan::net {

class Bluez {
public:
    explicit Bluez(const Adapter& adapter);

    Result<void> publish(const Service& service);
    // Makes the adapter discoverable, and as it was again.
    Result<void> show();
    void restore();

    // By default an adapter is pairable only while there is a pairing agent, such as a desktop's.
    bool is_pairable() { return is_set("Pairable"); }
    bool is_discoverable() { return is_set("Discoverable"); }

    // The agent has no input and no output, and answers no request. It counts only while there is no other.
    void register_agent();
    // When the last agent leaves, the adapter still claims that it can ask its user. The kernel then wants a
    // confirmation that nobody can give, and every connection is refused. An agent that comes and goes with
    // no input and no output puts the adapter back as it was at boot.
    void forget_departed_agent();

private:
    Result<void> connect();
    Result<bool> property(const char* name);
    bool is_set(const char* name);
    Result<void> set_visible(bool visible);

    std::shared_ptr<sd_bus> bus_;
    std::string adapter_path_;
    std::optional<Service> published_;
    bool shown_ = false;
};

}  // namespace qiguan::net
