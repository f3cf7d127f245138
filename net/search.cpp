#include "net/search.h"

#include <algorithm>

#include "net/streams/local_socket.h"
#include "net/streams/service.h"
#include "net/timings.h"

namespace qiguan::net {
namespace {

constexpr Duration search_pause{1'000};

struct RoundReports {
    std::function<void(const Message&)> doing;
    std::function<void(const Sighting&)> found;
};

// An inquiry tells only who is there. Each device must then be asked whether it hosts a game.
Result<std::vector<Sighting>> search_round(const std::string& adapter_name, const std::stop_token& stop,
                                           const RoundReports& reports) {
    const auto adapter = find_adapter(adapter_name);
    if (!adapter) return adapter.failure();
    reports.doing(msg("Looking for Bluetooth devices"));
    const auto devices = nearby_devices(*adapter);
    if (!devices) return devices.failure();

    std::vector<Sighting> hosts;
    for (std::size_t index = 0; index < devices->size() && !stop.stop_requested(); ++index) {
        reports.doing(msg("Asking Bluetooth device {0} of {1}", index + 1, devices->size()));
        const std::string& device = (*devices)[index];
        const auto service = look_up_service(*adapter, device, stop);
        if (!service || !service->notice) continue;
        hosts.push_back(
            {{Medium::bluetooth, device, adapter_name}, *service->notice, device_name(*adapter, device)});
        reports.found(hosts.back());
    }
    return hosts;
}

}  // namespace

Search::Search(EventLoop& loop, std::string adapter, std::function<void()> changed)
    : loop_(loop), adapter_(std::move(adapter)), changed_(std::move(changed)), here_(local_hosts()) {
    next_look_ = loop_.after(search_pause, [this] { look_here(); });
    start_round();
}

std::vector<Sighting> Search::hosts() const {
    std::vector<Sighting> all = here_;
    all.insert(all.end(), nearby_.begin(), nearby_.end());
    return all;
}

void Search::look_here() {
    next_look_ = loop_.after(search_pause, [this] { look_here(); });
    const auto before = std::exchange(here_, local_hosts());
    if (before != here_) changed_();
}

void Search::start_round() {
    round_.emplace(
        loop_, [this, adapter = adapter_](const std::stop_token& stop, const Task::Deliver& deliver) {
            const auto doing = [&](const Message& progress) {
                deliver([this, progress] {
                    progress_ = progress;
                    trouble_ = {};
                    changed_();
                });
            };
            const auto found = [&](const Sighting& host) { deliver([this, host] { add(host); }); };
            deliver([this, hosts = search_round(adapter, stop, {doing, found})] { finish_round(hosts); });
        });
}

void Search::add(const Sighting& host) {
    const auto known = std::ranges::find(nearby_, host.address, &Sighting::address);
    if (known == nearby_.end())
        nearby_.push_back(host);
    else
        *known = host;
    changed_();
}

void Search::finish_round(const Result<std::vector<Sighting>>& found) {
    std::erase_if(nearby_,
                  [&](const Sighting& host) { return !found || std::ranges::count(*found, host) == 0; });
    trouble_ = found.error();
    if (!found) progress_ = {};
    ++rounds_;
    next_round_ = loop_.after(search_pause, [this] { start_round(); });
    changed_();
}

}  // namespace qiguan::net
