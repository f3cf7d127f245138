#include "net/transport/bluetooth/bluez.h"

#include <systemd/sd-bus.h>

#include <chrono>
#include <string_view>
#include <utility>

#include "core/base/text.h"

namespace qiguan::net {
namespace {

constexpr std::chrono::microseconds bus_timeout{5'000'000};
constexpr const char* bluez = "org.bluez";
constexpr const char* profile_manager = "org.bluez.ProfileManager1";
constexpr const char* adapter_interface = "org.bluez.Adapter1";
constexpr const char* agent_manager = "org.bluez.AgentManager1";
constexpr const char* agent_path = "/qiguan/agent";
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

}  // namespace

Bluez::Bluez(const Adapter& adapter) : adapter_path_("/org/bluez/" + adapter.name()) {}

Result<void> Bluez::connect() {
    if (bus_ && sd_bus_is_open(bus_.get()) > 0) return {};
    sd_bus* bus = nullptr;
    if (sd_bus_open_system(&bus) < 0) return no_daemon();
    bus_.reset(bus, sd_bus_close_unref);
    sd_bus_set_method_call_timeout(bus, bus_timeout.count());
    return {};
}

Result<void> Bluez::publish(const Service& service) {
    if (const auto open = connect(); !open) return open.failure();
    if (published_ && published_ != service)
        sd_bus_call_method(bus_.get(), bluez, "/org/bluez", profile_manager, "UnregisterProfile", nullptr,
                           nullptr, "o", profile_path);
    // With a Channel option bluetoothd would listen itself. Registering again recovers from a restart of
    // bluetoothd.
    BusError reply;
    if (sd_bus_call_method(bus_.get(), bluez, "/org/bluez", profile_manager, "RegisterProfile", &reply.error,
                           nullptr, "osa{sv}", profile_path, service_uuid, 2, "Role", "s", "server",
                           "ServiceRecord", "s", service_record(service).c_str()) < 0 &&
        !reply.is("org.bluez.Error.AlreadyExists"))
        return reply.failure();
    published_ = service;
    return {};
}

Result<bool> Bluez::property(const char* name) {
    if (const auto open = connect(); !open) return open.failure();
    BusError reply;
    int value = 0;
    if (sd_bus_get_property_trivial(bus_.get(), bluez, adapter_path_.c_str(), adapter_interface, name,
                                    &reply.error, 'b', &value) < 0)
        return reply.failure();
    return value != 0;
}

bool Bluez::is_set(const char* name) {
    const auto value = property(name);
    return value && *value;
}

Result<void> Bluez::show() {
    const auto visible = property("Discoverable");
    if (!visible) return visible.failure();
    if (*visible) return {};
    shown_ = true;
    return set_visible(true);
}

void Bluez::restore() {
    if (std::exchange(shown_, false)) (void)set_visible(false);
}

Result<void> Bluez::set_visible(bool visible) {
    BusError reply;
    if (sd_bus_set_property(bus_.get(), bluez, adapter_path_.c_str(), adapter_interface, "Discoverable",
                            &reply.error, "b", visible ? 1 : 0) < 0)
        return reply.failure();
    return {};
}

void Bluez::register_agent() {
    if (connect())
        sd_bus_call_method(bus_.get(), bluez, "/org/bluez", agent_manager, "RegisterAgent", nullptr, nullptr,
                           "os", agent_path, "NoInputNoOutput");
}

void Bluez::forget_departed_agent() {
    register_agent();
    if (connect())
        sd_bus_call_method(bus_.get(), bluez, "/org/bluez", agent_manager, "UnregisterAgent", nullptr,
                           nullptr, "o", agent_path);
}

}  // namespace qiguan::net
