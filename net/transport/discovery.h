// Searches for waiting hosts, on this machine and over Bluetooth, until it is destroyed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/os/detached_task.h"
#include "net/transport/stream.h"

namespace qiguan::net {

class Discovery {
public:
    // `changed` is called from the event loop, and must not destroy this object.
    Discovery(EventLoop& loop, std::string adapter, std::function<void()> changed);

    // Hosts on this machine come first.
    std::vector<DiscoveredHost> hosts() const;
    // What the Bluetooth search is doing, or why it cannot.
    const Message& progress() const { return progress_; }
    const Message& trouble() const { return trouble_; }
    // How many times it has asked every device in range.
    int rounds() const { return rounds_; }

private:
    void refresh_local();
    void start_round();
    void add(const DiscoveredHost& host);
    void finish_round(const Result<std::vector<DiscoveredHost>>& found);

    EventLoop& loop_;
    std::string adapter_;
    std::function<void()> changed_;
    std::vector<DiscoveredHost> local_;
    std::vector<DiscoveredHost> nearby_;
    Message progress_;
    Message trouble_;
    int rounds_ = 0;
    EventLoop::Subscription next_refresh_;
    EventLoop::Subscription next_round_;
    std::optional<DetachedTask> round_;
};

}  // namespace qiguan::net
