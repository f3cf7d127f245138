#include "app/link_flags.h"

namespace qiguan::app {

bool names_link(const Arguments& arguments) {
    return arguments.bluetooth || !arguments.adapter.empty() || !arguments.address.empty() ||
           !arguments.tcp.empty() || !arguments.socket.empty();
}

Result<net::Address> address_from(const Arguments& arguments) {
    if (!arguments.tcp.empty()) return net::tcp_address(arguments.tcp);
    if (!arguments.socket.empty()) return net::socket_address(arguments.socket);
    return net::bluetooth_address(arguments.address, arguments.adapter);
}

tui::Visit visit_from(const Arguments& arguments, const Settings& settings) {
    tui::Visit visit = tui::Visit::from(settings);
    // A command means what it says, so a code left in the menus does not count.
    visit.code = arguments.code;
    visit.save_path = arguments.save;
    visit.layout = arguments.layout;
    if (arguments.seed) visit.seed = *arguments.seed;
    return visit;
}

}  // namespace qiguan::app
