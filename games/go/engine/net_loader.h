// Loads a network on a background thread, so that cancelling a search does not restart the loading.
#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "core/game/engine.h"
#include "games/go/network/network.h"

namespace qiguan::go {

class NetLoader {
public:
    // The opponent, hints and analysis share one loader, and so one copy of the weights. An empty path means
    // the built-in network.
    static std::shared_ptr<NetLoader> of(const std::string& path);

    explicit NetLoader(std::string path);

    // Reports progress until loading succeeds or fails. Returns null if stopped first.
    const Result<Network>* wait(const std::stop_token& stop, const Progress& progress);

private:
    Result<Network> load(const std::stop_token& stop);

    std::string path_;
    std::atomic<double> share_ = 0;
    std::mutex mutex_;
    std::condition_variable_any finished_;
    std::optional<Result<Network>> network_;
    std::jthread thread_;  // declared last, so that it is joined first
};

}  // namespace qiguan::go
