#include "net/transport/bluetooth/advertiser.h"

#include <systemd/sd-bus.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/os/detached_task.h"
#include "net/transport/timeouts.h"

namespace qiguan::net {
namespace {

constexpr Duration check_interval{2'000};
constexpr std::chrono::microseconds bus_timeout{5'000'000};
constexpr const char* bluez = "org.bluez";
constexpr const char* profile_manager = "org.bluez.ProfileManager1";
constexpr const char* adapter_interface = "org.bluez.Adapter1";
constexpr const char* profile_path = "/qiguan/profile";

Failure no_daemon() {
    return fail("The Bluetooth service is not running. Run: systemctl start bluetooth");
}

struct BusError {
    sd_bus_error error{};

    ~BusError() { sd_bus_error_free(&error); }
    bool is(const char* name) const { return sd_bus_error_has_name(&error, name) != 0; }

    Failure failure() const {
        if (is("org.bluez.Error.Blocked")) return radio_blocked();
        if (is("org.bluez.Error.NotPermitted"))
            return fail("Another qiguan on this machine is hosting over Bluetooth. Close it first.");
        if (is(SD_BUS_ERROR_ACCESS_DENIED))
            return fail("This account may not use Bluetooth. Add it to the bluetooth group.");
        if (!error.name || !std::string_view(error.name).starts_with(bluez)) return no_daemon();
        return fail("Bluetooth cannot be used: {0}.", printable(error.message ? error.message : error.name));
    }
};

// bluetoothd forgets the record when this connection closes, even if the program is killed.
class Bluez {
public:
    explicit Bluez(const Adapter& adapter) : adapter_path_("/org/bluez/" + adapter.name()) {}

    Result<void> publish(const Service& service) {
        if (const auto open = connect(); !open) return open.failure();
        if (published_ && published_ != service)
            sd_bus_call_method(bus_.get(), bluez, "/org/bluez", profile_manager, "UnregisterProfile", nullptr,
                               nullptr, "o", profile_path);
        // With a Channel option bluetoothd would listen itself. Registering again recovers from a restart of
        // bluetoothd.
        BusError reply;
        if (sd_bus_call_method(bus_.get(), bluez, "/org/bluez", profile_manager, "RegisterProfile",
                               &reply.error, nullptr, "osa{sv}", profile_path, service_uuid, 2, "Role", "s",
                               "server", "ServiceRecord", "s", service_record(service).c_str()) < 0 &&
            !reply.is("org.bluez.Error.AlreadyExists"))
            return reply.failure();
        published_ = service;
        return {};
    }

    Result<void> show() {
        BusError reply;
        int visible = 0;
        if (sd_bus_get_property_trivial(bus_.get(), bluez, adapter_path_.c_str(), adapter_interface,
                                        "Discoverable", &reply.error, 'b', &visible) < 0)
            return reply.failure();
        if (visible) return {};
        shown_ = true;
        return set_visible(true);
    }

    void restore() {
        if (std::exchange(shown_, false)) (void)set_visible(false);
    }

private:
    Result<void> connect() {
        if (bus_ && sd_bus_is_open(bus_.get()) > 0) return {};
        sd_bus* bus = nullptr;
        if (sd_bus_open_system(&bus) < 0) return no_daemon();
        bus_.reset(bus);
        sd_bus_set_method_call_timeout(bus, bus_timeout.count());
        return {};
    }

    Result<void> set_visible(bool visible) {
        BusError reply;
        if (sd_bus_set_property(bus_.get(), bluez, adapter_path_.c_str(), adapter_interface, "Discoverable",
                                &reply.error, "b", visible ? 1 : 0) < 0)
            return reply.failure();
        return {};
    }

    std::unique_ptr<sd_bus, decltype(&sd_bus_close_unref)> bus_{nullptr, sd_bus_close_unref};
    std::string adapter_path_;
    std::optional<Service> published_;
    bool shown_ = false;
};

Result<void> apply_goal(Bluez& daemon, const Adapter& adapter, const Advertiser::Goal& wanted) {
    if (!wanted.visible) daemon.restore();
    if (const auto on = find_adapter(adapter.name()); !on) return on.failure();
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
    while (!stop.stop_requested()) {
        const Goal goal = wanted();
        const Message trouble = apply_goal(daemon, adapter_, goal).error();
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
