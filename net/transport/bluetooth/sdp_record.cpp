#include "net/transport/bluetooth/sdp_record.h"

#include <bluetooth/hci.h>
#include <bluetooth/hci_lib.h>
#include <bluetooth/sdp.h>
#include <bluetooth/sdp_lib.h>
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <string_view>

#include "core/base/text.h"
#include "core/os/files.h"
#include "net/transport/sockets.h"

namespace qiguan::net {
namespace {

constexpr std::array<std::uint8_t, 16> service_uuid_bytes{0x9d, 0x1c, 0x7a, 0x52, 0x6b, 0x3e, 0x4f, 0x08,
                                                          0xa1, 0xd4, 0x71, 0x69, 0x67, 0x75, 0x61, 0x6e};
constexpr Duration paging_timeout{12'000};
constexpr Duration name_timeout{4'000};
constexpr int inquiry_length = 4;                  // in steps of 1.28 s
constexpr std::uint16_t bonds_attribute = 0x0200;  // the first that a service may define
constexpr int most_devices = 255;

// Hex, so that a name needs no escaping.
std::string text_attribute(int id, std::string_view text) {
    std::string hex;
    for (const unsigned char byte : text) hex += fmt::format("{:02x}", byte);
    return fmt::format(R"(<attribute id="{:#06x}"><text encoding="hex" value="{}"/></attribute>)", id, hex);
}

std::string attribute_text(const sdp_record_t* record, std::uint16_t id) {
    std::array<char, 256> text{};
    return sdp_get_string_attr(record, id, text.data(), text.size()) == 0 ? printable(text.data()) : "";
}

Service read_record(const sdp_record_t* record) {
    Service service;
    sdp_list_t* protocols = nullptr;
    if (sdp_get_access_protos(record, &protocols) == 0) {
        service.channel = sdp_get_proto_port(protocols, RFCOMM_UUID);
        sdp_list_free(protocols,
                      [](void* stack) { sdp_list_free(static_cast<sdp_list_t*>(stack), nullptr); });
    }
    int bonds = 0;
    service.bonds = sdp_get_int_attr(record, bonds_attribute, &bonds) == 0 && bonds != 0;
    const std::string game = attribute_text(record, SDP_ATTR_SVCDESC_PRIMARY);
    if (!game.empty())
        service.advertisement = Advertisement{attribute_text(record, SDP_ATTR_PROVNAME_PRIMARY), game};
    return service;
}

// Asking each headset and mouse in the room would take seconds apiece.
bool may_be_computer(const inquiry_info& device) {
    constexpr int audio_video = 4;
    constexpr int health = 9;
    const int major_class = device.dev_class[1] & 0x1f;
    return major_class < audio_video || major_class > health;
}

}  // namespace

std::string service_record(const Service& service) {
    std::string texts = text_attribute(SDP_ATTR_SVCNAME_PRIMARY, "qiguan");
    if (service.advertisement) texts += text_attribute(SDP_ATTR_SVCDESC_PRIMARY, service.advertisement->game);
    if (service.advertisement && !service.advertisement->name.empty())
        texts += text_attribute(SDP_ATTR_PROVNAME_PRIMARY, service.advertisement->name);
    if (service.bonds)
        texts +=
            fmt::format(R"(<attribute id="{:#06x}"><boolean value="true"/></attribute>)", bonds_attribute);
    // The class of the service, the protocols (L2CAP, then RFCOMM), and the public browse group.
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<record>
  <attribute id="0x0001"><sequence><uuid value="{}"/></sequence></attribute>
  <attribute id="0x0004"><sequence>
    <sequence><uuid value="0x0100"/></sequence>
    <sequence><uuid value="0x0003"/><uint8 value="{:#04x}"/></sequence>
  </sequence></attribute>
  <attribute id="0x0005"><sequence><uuid value="0x1002"/></sequence></attribute>
  {}
</record>)",
                       service_uuid, service.channel, texts);
}

Result<Service> look_up_service(const Adapter& adapter, const std::string& device,
                                const std::stop_token& stop) {
    // A blocking connection to an absent device may never return.
    const bdaddr_t target = device_from_text(device);
    const std::unique_ptr<sdp_session_t, decltype(&sdp_close)> session(
        sdp_connect(&adapter.address, &target, SDP_NON_BLOCKING), sdp_close);
    const int error =
        session ? finish_connecting(sdp_get_socket(session.get()), paging_timeout, stop) : errno;
    if (!session || error != 0) return connect_failure(error, device);

    uuid_t uuid{};
    sdp_uuid128_create(&uuid, service_uuid_bytes.data());
    std::uint32_t all_attributes = 0xffff;
    const sdp_list_t wanted{nullptr, &uuid};
    const sdp_list_t range{nullptr, &all_attributes};
    sdp_list_t* records = nullptr;
    if (sdp_service_search_attr_req(session.get(), &wanted, SDP_ATTR_REQ_RANGE, &range, &records) != 0)
        return connect_failure(errno, device);
    Service service = records ? read_record(static_cast<sdp_record_t*>(records->data)) : Service{};
    sdp_list_free(records, [](void* record) { sdp_record_free(static_cast<sdp_record_t*>(record)); });
    if (service.channel <= 0) return fail("{0} is in range, but is not hosting a game.", device);
    return service;
}

Result<std::vector<std::string>> nearby_devices(const Adapter& adapter) {
    std::vector<inquiry_info> answers(most_devices);
    inquiry_info* place = answers.data();
    const int count =
        hci_inquiry(adapter.number, inquiry_length, most_devices, nullptr, &place, IREQ_CACHE_FLUSH);
    if (count < 0) {
        if (errno == ENETDOWN || errno == ENODEV) return radio_off();
        if (errno == EBUSY) return fail("Bluetooth is busy with another search. Close its settings window.");
        return fail("Bluetooth cannot be used: {0}.", system_error(errno));
    }
    answers.resize(count);
    std::vector<std::string> devices;
    for (const inquiry_info& answer : answers)
        if (may_be_computer(answer)) devices.push_back(device_text(answer.bdaddr));
    return devices;
}

std::string device_name(const Adapter& adapter, const std::string& device) {
    const Descriptor controller(hci_open_dev(adapter.number));
    const bdaddr_t target = device_from_text(device);
    std::array<char, HCI_MAX_NAME_LENGTH + 1> name{};
    if (!controller || hci_read_remote_name(controller.get(), &target, HCI_MAX_NAME_LENGTH, name.data(),
                                            name_timeout.count()) != 0)
        return {};
    return printable(name.data());
}

}  // namespace qiguan::net
