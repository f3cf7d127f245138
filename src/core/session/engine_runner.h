// An engine on a worker thread. Its progress and its answer arrive through the event loop.
#pragma once

#include <cstdint>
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

    // A low priority passes to the engine's threads and processes, which then use only what others leave.
    enum class Priority : std::uint8_t { normal, low };

    EngineRunner(EventLoop& loop, std::unique_ptr<Engine> engine, Priority priority = Priority::normal)
        : loop_(loop), engine_(std::move(engine)), priority_(priority) {}

    // Thinks on a copy of the view. A search still under way is dropped.
    void start(const Game& view, Seat seat, const SearchLimits& limits, Answer answer);
    // Lets the engine ponder at low priority, until the next `start` or `cancel`. It is not `busy` meanwhile.
    void ponder(const Game& view, const SearchLimits& limits);
    // Answers with the best found so far, if there is any.
    void hurry();
    void cancel() {
        task_.reset();
        pondering_.reset();
    }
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
    Priority priority_;
    Analysis latest_;
    // Last, so that they stop before the engine goes. At most one exists.
    std::optional<Task> task_;
    std::optional<Task> pondering_;
};

}  // namespace qiguan
