#include "games/go/engine/net_loader.h"

#include <map>
#include <new>
#include <utility>

#include "core/base/embed.h"
#include "core/base/limits.h"
#include "search/weights_file.h"

QIGUAN_EMBED(qiguan_go_network, "games/go/network/weights.bin.gz");

namespace qiguan::go {
namespace {

constexpr Milliseconds loading_report_interval{50};
constexpr double unpacking_share = 0.5;  // of the time; the rest goes to transforming the filters

}  // namespace

std::shared_ptr<NetLoader> NetLoader::of(const std::string& path) {
    static std::mutex mutex;
    static std::map<std::string, std::weak_ptr<NetLoader>> loaders;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<NetLoader> loader = loaders[path].lock();
    if (!loader) loaders[path] = loader = std::make_shared<NetLoader>(path);
    return loader;
}

NetLoader::NetLoader(std::string path)
    : path_(std::move(path)), thread_([this](const std::stop_token& stop) {
          Result<Network> network = load(stop);
          const std::scoped_lock lock(mutex_);
          network_ = std::move(network);
          finished_.notify_all();
      }) {}

const Result<Network>* NetLoader::wait(const std::stop_token& stop, const Progress& progress) {
    for (;;) {
        {
            std::unique_lock lock(mutex_);
            if (finished_.wait_for(lock, stop, loading_report_interval,
                                   [this] { return network_.has_value(); }))
                return &*network_;
        }
        if (stop.stop_requested()) return nullptr;
        if (progress) progress({.loading = share_.load()});
    }
}

Result<Network> NetLoader::load(const std::stop_token& stop) try {
    const auto stage = [&](double from, double to) {
        return [this, &stop, from, to](double share) {
            share_ = from + (to - from) * share;
            return !stop.stop_requested();
        };
    };
    const auto bytes =
        path_.empty() ? search::gunzip(qiguan_go_network(), limits::weights_bytes, stage(0, unpacking_share))
                      : search::read_weights_file(path_, stage(0, unpacking_share));
    if (!bytes) return bytes.failure();
    auto network = read_network(*bytes, stage(unpacking_share, 1));
    if (!network) return search::refuse_weights(path_, network.error());
    return network;
} catch (const std::bad_alloc&) {
    return search::refuse_weights(path_, msg("There is not enough memory for this network."));
}

}  // namespace qiguan::go
