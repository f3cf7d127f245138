#include "net/transport/bluetooth/adapter.h"

#include <bluetooth/hci.h>
#include <bluetooth/hci_lib.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>

#include "core/os/files.h"

namespace qiguan::net {
namespace {

bool is_blocked(const Adapter& adapter) {
    std::error_code error;
    for (const auto& entry :
         std::filesystem::directory_iterator("/sys/class/bluetooth/" + adapter.name(), error)) {
        if (!entry.path().filename().string().starts_with("rfkill")) continue;
        const auto state = read_start(entry.path() / "state", 1);
        if (state && *state != "1") return true;
    }
    return false;
}

}  // namespace

Result<Adapter> find_adapter(const std::string& name) {
    if (!Descriptor(socket(AF_BLUETOOTH, SOCK_RAW | SOCK_CLOEXEC, BTPROTO_HCI))) {
        if (errno == EAFNOSUPPORT || errno == EPROTONOSUPPORT) return fail("This machine has no Bluetooth.");
        return fail("Bluetooth cannot be used: {0}.", system_error(errno));
    }
    std::optional<Adapter> idle;
    for (int number = 0; number < HCI_MAX_DEV; ++number) {
        hci_dev_info info{};
        if (hci_devinfo(number, &info) != 0) continue;
        const Adapter adapter{number, info.bdaddr};
        if (!name.empty() && name != adapter.name()) continue;
        if ((info.flags & 1U << HCI_UP) != 0) return adapter;
        idle = adapter;
    }
    if (idle) return is_blocked(*idle) ? radio_blocked() : radio_off();
    if (!name.empty()) return fail("There is no Bluetooth adapter {0}. See: bluetoothctl list", name);
    return fail("There is no Bluetooth adapter. Plug one in, or use another link.");
}

std::string device_text(const bdaddr_t& device) {
    std::array<char, sizeof "00:00:00:00:00:00"> text{};
    ba2str(&device, text.data());
    return text.data();
}

bdaddr_t device_from_text(const std::string& text) {
    bdaddr_t device{};
    str2ba(text.c_str(), &device);
    return device;
}

Failure radio_off() {
    return fail("Bluetooth is off. Turn it on, or run: bluetoothctl power on");
}

Failure radio_blocked() {
    return fail("Bluetooth is blocked. Leave flight mode, or run: rfkill unblock bluetooth");
}

Failure connect_failure(int error, const std::string& device) {
    switch (error) {
        case EHOSTUNREACH:
        case ENETDOWN:
        case ENODEV: return radio_off();
        case EHOSTDOWN:
        case ETIMEDOUT: return fail("{0} does not answer. Is it near, and hosting a game?", device);
        case EACCES:
        case ECONNREFUSED: return fail("{0} refused. Its owner must accept the pairing request.", device);
        case ECONNRESET:
        case ECONNABORTED: return fail("The link to {0} dropped. Move closer and try again.", device);
        default: return fail("Cannot reach {0}: {1}.", device, system_error(error));
    }
}

}  // namespace qiguan::net
