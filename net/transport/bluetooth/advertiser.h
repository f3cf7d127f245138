// Keeps a Bluetooth host's service record with bluetoothd, and its adapter visible while a call is awaited.
// Both can lapse (visibility after three minutes, or when the adapter is switched off), so a thread checks
// on them. The adapter is left as it was found.
#pragma once

#include <condition_variable>

#include "core/os/task.h"
#include "net/transport/bluetooth/sdp_record.h"

namespace qiguan::net {

class Publisher {
public:
    struct Wanted {
        Service service;
        bool visible = false;

        bool operator==(const Wanted&) const = default;
    };

    Publisher(EventLoop& loop, Adapter adapter, Wanted wanted, Listener::Report report);

    Wanted wanted() const;
    void want(Wanted wanted);

private:
    void work(const std::stop_token& stop, const Task::Deliver& deliver);

    Adapter adapter_;
    Listener::Report report_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    Wanted wanted_;
    Task task_;
};

}  // namespace qiguan::net
