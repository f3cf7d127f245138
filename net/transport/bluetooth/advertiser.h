// Keeps a host's SDP record registered with bluetoothd, and its adapter discoverable while a guest is
// awaited. Both can lapse (after three minutes, or when the adapter is switched off), so a thread renews
// them. The adapter is left as it was found.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "core/os/task.h"
#include "net/transport/bluetooth/sdp_record.h"

namespace qiguan::net {

class Advertiser {
public:
    struct Goal {
        Service service;
        bool visible = false;

        bool operator==(const Goal&) const = default;
    };

    Advertiser(EventLoop& loop, Adapter adapter, Goal wanted, Listener::Report report);

    Goal wanted() const;
    void set_goal(Goal wanted);

private:
    void work(const std::stop_token& stop, const Task::Deliver& deliver);

    Adapter adapter_;
    Listener::Report report_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    Goal wanted_;
    Task task_;
};

}  // namespace qiguan::net
