// Reads a network on a thread of its own, so that a thought which is cut short does not start it over.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "core/game/engine.h"
#include "games/go/network/network.h"

namespace qiguan::go {

class NetLoader {
public:
    // The opponent, hints and analysis share one loader, and so one copy of the weights, while any has it.
    // An empty path is the built-in network.
    static std::shared_ptr<NetLoader> of(const std::string& path);

    explicit NetLoader(std::string path);

    // Reports how far it is until the network is read or refused. Null if it is stopped before that.
    const Result<Network>* wait(const std::stop_token& stop, const Progress& progress);

private:
    Result<Network> load(const std::stop_token& stop);

    std::string path_;
    std::atomic<double> share_ = 0;
    std::mutex mutex_;
    std::condition_variable_any finished_;
    std::optional<Result<Network>> network_;
    std::jthread thread_;  // last, so that it ends first
};

}  // namespace qiguan::go
