// A Judge on a worker thread. Its verdict arrives through the event loop.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/os/task.h"
#include "core/study/judgement.h"

namespace qiguan {

class VerdictRunner {
public:
    using Answer = std::function<void(const Result<Judgement>&)>;

    VerdictRunner(EventLoop& loop, const GameKind& kind, std::unique_ptr<Engine> engine)
        : loop_(loop), kind_(kind), engine_(std::move(engine)) {}

    // Judges a move on a copy of the mover's view. A verdict still under way is dropped.
    void start(const Game& view, Seat seat, const std::string& action, Answer answer);
    void cancel() { task_.reset(); }
    bool busy() const { return task_.has_value(); }

private:
    EventLoop& loop_;
    const GameKind& kind_;
    std::unique_ptr<Engine> engine_;
    std::optional<Task> task_;  // last, so that it stops before the engine goes
};

}  // namespace qiguan
