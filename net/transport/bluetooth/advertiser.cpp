#include "net/transport/bluetooth/advertiser.h"

#include <utility>

#include "core/os/detached_task.h"
#include "net/transport/bluetooth/bluez.h"
#include "net/transport/timeouts.h"

namespace qiguan::net {
namespace {

constexpr Duration check_interval{2'000};

// `may_have_had_agent` lasts from one call to the next.
Result<void> apply_goal(Bluez& daemon, const Adapter& adapter, Advertiser::Goal wanted,
                        bool& may_have_had_agent) {
    if (!wanted.visible) daemon.restore();
    if (const auto on = find_adapter(adapter.name()); !on) return on.failure();
    wanted.service.bonds = daemon.is_pairable();
    if (wanted.visible && may_have_had_agent) daemon.forget_departed_agent();
    may_have_had_agent = wanted.service.bonds || !wanted.visible;
    if (const auto published = daemon.publish(wanted.service); !published) return published.failure();
    return wanted.visible ? daemon.show() : Result<void>{};
}

}  // namespace

Advertiser::Advertiser(EventLoop& loop, Adapter adapter, Goal wanted, Listener::Report report)
    : adapter_(adapter),
      report_(std::move(report)),
      wanted_(std::move(wanted)),
      task_(loop,
            [this](const std::stop_token& stop, const Task::Deliver& deliver) { work(stop, deliver); }) {}

Advertiser::Goal Advertiser::wanted() const {
    const std::lock_guard lock(mutex_);
    return wanted_;
}

void Advertiser::set_goal(Goal wanted) {
    const std::lock_guard lock(mutex_);
    wanted_ = std::move(wanted);
    changed_.notify_one();
}

void Advertiser::work(const std::stop_token& stop, const Task::Deliver& deliver) {
    block_all_signals();
    Bluez daemon(adapter_);
    Message reported;
    bool may_have_had_agent = true;
    while (!stop.stop_requested()) {
        const Goal goal = wanted();
        const Message trouble = apply_goal(daemon, adapter_, goal, may_have_had_agent).error();
        if (trouble != reported) deliver([report = report_, trouble] { report(trouble); });
        reported = trouble;

        std::unique_lock lock(mutex_);
        const auto has_changed = [&] { return wanted_ != goal; };
        if (goal.visible)
            changed_.wait_for(lock, stop, check_interval, has_changed);
        else
            changed_.wait(lock, stop, has_changed);
    }
    daemon.restore();
}

}  // namespace qiguan::net
