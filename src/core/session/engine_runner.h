// An engine on a worker thread. Its progress and its answer arrive through the event loop.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "core/game/engine.h"
#include "core/os/task.h"

namespace qiguan {

class EngineRunner {
public:
    using Answer = std::function<void(const Result<Analysis>&)>;

    EngineRunner(EventLoop& loop, std::unique_ptr<Engine> engine) : loop_(loop), engine_(std::move(engine)) {}

    // Thinks on a copy of the view. A search still under way is dropped.
    void start(const Game& view, Seat seat, const SearchLimits& limits, Answer answer);
    // Answers with the best found so far.
    void hurry();
    void cancel() { task_.reset(); }
    // Cancels, and drops the latest report too.
    void forget() {
        cancel();
        latest_ = {};
    }

    bool busy() const { return task_.has_value(); }
    // The latest progress report or answer.
    const Analysis& latest() const { return latest_; }

private:
    EventLoop& loop_;
    std::unique_ptr<Engine> engine_;
    Analysis latest_;
    std::optional<Task> task_;  // last, so that it stops before the engine goes
};

}  // namespace qiguan
