// Work on the library in the background, so that a large or a busy one never holds up the screen.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "core/base/exceptions.h"
#include "core/library/library.h"
#include "core/os/task.h"
#include "tui/context.h"

namespace qiguan::tui {

class LibraryTask {
public:
    // `on_damage` hears of a damaged library that has been set aside.
    LibraryTask(Context& context, std::function<void(const Message&)> on_damage)
        : context_(context), on_damage_(std::move(on_damage)) {}

    // Calls `work(library, stop)` on a thread, and then `done` with its Result on the loop's. Earlier work is
    // stopped and waited for, and its result is dropped.
    template <class Work, class Done>
    void start(Work work, Done done) {
        task_.reset();
        const auto run = [this, work, done](const std::stop_token& stop, const Task::Deliver& deliver) {
            const Library library(context_.catalog, [&](const Message& damage) {
                deliver([this, damage] { on_damage_(damage); });
            });
            const auto result = std::make_shared<decltype(work(library, stop))>(
                without_throwing([&] { return work(library, stop); }));
            deliver([this, done, result] {
                task_.reset();
                done(std::move(*result));
            });
        };
        const auto started = without_throwing([&]() -> Result<void> {
            task_.emplace(context_.loop, run);
            return {};
        });
        if (!started) done(started.failure());
    }

    bool busy() const { return task_.has_value(); }

private:
    Context& context_;
    std::function<void(const Message&)> on_damage_;
    std::optional<Task> task_;
};

}  // namespace qiguan::tui
