#include "net/transport/address.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <optional>
#include <system_error>

#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan::net {
namespace {

constexpr std::uint64_t highest_port = 65'535;

std::string normalised(std::string_view typed) {
    return std::string(trim(fold_width(typed)));
}

// Windows shows these with dashes.
std::optional<std::string> canonical_bdaddr(std::string_view typed) {
    std::string text = to_upper(normalised(typed));
    std::ranges::replace(text, '-', ':');
    const auto bytes = split(text, ':');
    const auto is_byte = [](std::string_view part) {
        return part.size() == 2 && part.find_first_not_of("0123456789ABCDEF") == std::string_view::npos;
    };
    if (bytes.size() != 6 || !std::ranges::all_of(bytes, is_byte)) return std::nullopt;
    return text;
}

}  // namespace

Result<Address> bluetooth_address(std::string_view device, std::string_view adapter) {
    Address address{Medium::bluetooth, "", to_lower(normalised(adapter))};
    const bool names_adapter =
        address.adapter.starts_with("hci") && parse_int(address.adapter.substr(3)).value_or(-1) >= 0;
    if (!address.adapter.empty() && !names_adapter)
        return fail("\"{0}\" is not an adapter. Write hci0, hci1 and so on.", excerpt(adapter));
    if (device.empty()) return address;
    const auto spelling = canonical_bdaddr(device);
    if (!spelling)
        return fail("\"{0}\" is not a Bluetooth address, such as 00:1A:7D:DA:71:13.", excerpt(device));
    address.place = *spelling;
    return address;
}

Result<Address> tcp_address(std::string_view typed) {
    const std::string text = normalised(typed);
    const auto colon = text.rfind(':');
    const std::string host = colon == std::string::npos ? "" : text.substr(0, colon);
    const auto port = parse_unsigned(colon == std::string::npos ? text : text.substr(colon + 1));
    const auto fits_a_name = [](unsigned char pending) {
        return std::isalnum(pending) || std::string_view(".-_:[]%").find(pending) != std::string_view::npos;
    };
    if (!port || *port > highest_port || !std::ranges::all_of(host, fits_a_name))
        return fail("\"{0}\" is not a TCP address. Write PORT or HOST:PORT.", excerpt(typed));
    return Address{Medium::tcp, (host.empty() ? "127.0.0.1" : host) + ":" + std::to_string(*port)};
}

Result<Address> socket_address(std::string_view path) {
    if (path.empty() || path.starts_with('@')) return Address{Medium::socket, std::string(path)};
    // A save may be resumed from another folder.
    std::error_code error;
    const auto absolute = std::filesystem::absolute(expand_home(path), error);
    if (error) return fail("Cannot use {0}: {1}.", printable(path), system_error(error.value()));
    return Address{Medium::socket, absolute.string()};
}

Result<Address> any_address(std::string_view typed) {
    const std::string text = normalised(typed);
    if (text.starts_with('@') || text.find('/') != std::string::npos) return socket_address(trim(typed));
    if (canonical_bdaddr(text)) return bluetooth_address(text);
    // A Bluetooth address with a byte missing would otherwise pass for a host and a port.
    const bool has_bare_colons = std::ranges::count(text, ':') > 1 && !text.starts_with('[');
    if (auto address = tcp_address(text); address && !has_bare_colons) return address;
    return fail("\"{0}\" is not a Bluetooth address, HOST:PORT or a socket's path.", excerpt(typed));
}

Message medium_title(Medium medium) {
    switch (medium) {
        case Medium::bluetooth: return msg("Bluetooth");
        case Medium::tcp: return Message::verbatim("TCP");
        case Medium::socket: break;
    }
    return msg("link|Local");
}

}  // namespace qiguan::net
