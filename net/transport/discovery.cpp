#include "net/transport/discovery.h"

#include <algorithm>
#include <cstddef>
#include <stop_token>
#include <utility>

#include "net/transport/bluetooth/sdp_record.h"
#include "net/transport/timeouts.h"
#include "net/transport/unix_socket.h"

namespace qiguan::net {
namespace {

constexpr Duration search_pause{1'000};

struct RoundCallbacks {
    std::function<void(const Message&)> on_progress;
    std::function<void(const DiscoveredHost&)> found;
};

// An inquiry tells only who is there. Each device must then be asked whether it hosts a game.
Result<std::vector<DiscoveredHost>> search_round(const std::string& adapter_name, const std::stop_token& stop,
                                                 const RoundCallbacks& callbacks) {
    const auto adapter = find_adapter(adapter_name);
    if (!adapter) return adapter.failure();
    callbacks.on_progress(msg("Looking for Bluetooth devices"));
    const auto devices = nearby_devices(*adapter);
    if (!devices) return devices.failure();

    std::vector<DiscoveredHost> hosts;
    for (std::size_t index = 0; index < devices->size() && !stop.stop_requested(); ++index) {
        callbacks.on_progress(msg("Asking Bluetooth device {0} of {1}", index + 1, devices->size()));
        const std::string& device = (*devices)[index];
        const auto service = look_up_service(*adapter, device, stop);
        if (!service || !service->advertisement) continue;
        hosts.push_back({{Medium::bluetooth, device, adapter_name},
                         *service->advertisement,
                         device_name(*adapter, device)});
        callbacks.found(hosts.back());
    }
    return hosts;
}

}  // namespace

Discovery::Discovery(EventLoop& loop, std::string adapter, std::function<void()> changed)
    : loop_(loop), adapter_(std::move(adapter)), changed_(std::move(changed)), local_(local_hosts()) {
    next_refresh_ = loop_.after(search_pause, [this] { refresh_local(); });
    start_round();
}

std::vector<DiscoveredHost> Discovery::hosts() const {
    std::vector<DiscoveredHost> all = local_;
    all.insert(all.end(), nearby_.begin(), nearby_.end());
    return all;
}

void Discovery::refresh_local() {
    next_refresh_ = loop_.after(search_pause, [this] { refresh_local(); });
    const auto before = std::exchange(local_, local_hosts());
    if (before != local_) changed_();
}

void Discovery::start_round() {
    round_.emplace(loop_, [this, adapter = adapter_](const std::stop_token& stop,
                                                     const Task::Deliver& deliver) {
        const auto on_progress = [&](const Message& progress) {
            deliver([this, progress] {
                progress_ = progress;
                trouble_ = {};
                changed_();
            });
        };
        const auto found = [&](const DiscoveredHost& host) { deliver([this, host] { add(host); }); };
        deliver([this, hosts = search_round(adapter, stop, {on_progress, found})] { finish_round(hosts); });
    });
}

void Discovery::add(const DiscoveredHost& host) {
    const auto known = std::ranges::find(nearby_, host.address, &DiscoveredHost::address);
    if (known == nearby_.end())
        nearby_.push_back(host);
    else
        *known = host;
    changed_();
}

void Discovery::finish_round(const Result<std::vector<DiscoveredHost>>& found) {
    std::erase_if(
        nearby_, [&](const DiscoveredHost& host) { return !found || std::ranges::count(*found, host) == 0; });
    trouble_ = found.error();
    if (!found) progress_ = {};
    ++rounds_;
    next_round_ = loop_.after(search_pause, [this] { start_round(); });
    changed_();
}

}  // namespace qiguan::net
